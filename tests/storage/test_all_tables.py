from pathlib import Path

import storage
from storage.all_tables import DECLARED_IN


def test_every_module_that_declares_a_table_is_listed():
    sources = Path(storage.__file__).parent.rglob("*.py")
    declaring = {path for path in sources if "= Table(" in path.read_text("utf-8")}
    assert declaring == {Path(module.__file__) for module in DECLARED_IN}
