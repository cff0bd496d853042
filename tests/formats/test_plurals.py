import pytest
from babel.messages.plurals import PLURALS

from qtleap_ls.formats.catalogs.plurals import numbers_by_form, plural_rule

NUMBERS = (0, 1, 2, 3, 5, 7, 11, 12, 21, 22, 101, 102)
# For the languages of release 0.2.0, the form that each of those numbers takes.
FORMS = {
    "000000000000": "bo dz id ig ja jv km ko lo ms my su th vi yo yue zh",
    "101111111111": "af an ast az bg ca da de el en eo es et eu fi fo fur fy gl ha he hu ia it "
    "ka kk ku ky lb ml mn mr nb ne nl nn no or ps pt rm so sq sv sw ta te tk tr "
    "ug ur uz xh yi",
    "001111111111": "ak am as bn br fa fr gu hi hy kn ln mg oc pa pt_BR si ti wa zu",
    "101111110101": "is mk",
    "201122222222": "cs sk",
    "201122220101": "be bs hr ru sr uk",
    "201122222121": "pl",
    "201111220101": "lt",
    "201111110101": "lv",
    "101111112211": "ro",
    "301233333301": "dsb hsb sl",
    "301222013333": "gd",
    "101111223331": "mt",
    "401223444444": "ga",
    "012333444455": "ar",
    "012355555555": "cy",
}


@pytest.mark.parametrize(("forms", "languages"), FORMS.items())
def test_the_forms_of_some_numbers(forms, languages):
    for language in languages.split():
        numbers = numbers_by_form(plural_rule(language))
        assert len(numbers) == int(max(forms)) + 1, language
        assert all(n in numbers[int(f)] for n, f in zip(NUMBERS, forms, strict=True)), language


def test_each_form_has_numbers():
    assert [code for code in PLURALS if not all(numbers_by_form(plural_rule(code)))] == []


@pytest.mark.parametrize(
    ("code", "same"),
    [("iw", "he"), ("tl", "fil"), ("fra", "fr"), ("por-br", "pt_BR"), ("sr@latin", "sr")],
)
def test_another_code_has_the_same_rule(code, same):
    assert plural_rule(code) == plural_rule(same) is not None


@pytest.mark.parametrize("plural", ["n/0", "n", "exit()", "(" * 300 + "n" + ")" * 300])
def test_a_bad_rule_is_refused(plural):
    with pytest.raises(ValueError):
        numbers_by_form(f"nplurals=2; plural={plural};")
