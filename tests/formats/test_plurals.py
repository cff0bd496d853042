import tomllib

import pytest

from qtleap_ls.core.languages import RESOURCES
from qtleap_ls.formats.catalogs.plurals import numbers_by_form, plural_rule


def test_each_language_has_one_rule_and_each_form_has_numbers():
    rules = tomllib.loads((RESOURCES / "plurals.toml").read_text())["rule"]
    languages = [language for rule in rules for language in rule["languages"].split()]
    assert len(languages) == len(set(languages))
    assert all(all(numbers_by_form(plural_rule(language))) for language in languages)


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("de_AT", [1, 0, 1, 1, 1, 1, 1]),
        ("pt_BR", [0, 0, 1, 1, 1, 1, 1]),
        ("cs", [2, 0, 1, 2, 2, 2, 2]),
        ("pl", [2, 0, 1, 2, 2, 2, 1]),
        ("ru", [2, 0, 1, 2, 2, 0, 1]),
    ],
)
def test_the_forms_of_some_numbers(language, forms):
    numbers = numbers_by_form(plural_rule(language))
    assert all(n in numbers[form] for n, form in zip((0, 1, 2, 5, 12, 21, 22), forms, strict=True))


@pytest.mark.parametrize("plural", ["n/0", "n", "exit()", "(" * 300 + "n" + ")" * 300])
def test_a_bad_rule_is_refused(plural):
    with pytest.raises(ValueError):
        numbers_by_form(f"nplurals=2; plural={plural};")
