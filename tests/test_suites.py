from tests.support.suites import LONGEST, MARKED


def test_no_test_leaves_its_suite_by_being_moved(pytestconfig):
    for start in (start for starts in (*MARKED.values(), LONGEST) for start in starts):
        path, _, name = start.partition("::")
        assert (file := pytestconfig.rootpath / path).exists(), start
        assert not name or f"def {name}" in file.read_text(encoding="utf-8"), start
