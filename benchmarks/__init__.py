import os

# A benchmark measures the engine, and never what an earlier run saved.
os.environ["QTLEAP_ANSWERS"] = "off"
