"""Keeps the scene schema in step with the reader, whose program RAYKILN names.

every_key.json holds small scenes that use every key. Each test spoils them at one place at a time,
and compares what the reader then says it expected with what the schema allows.
"""

import json
import math
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from schema_walk import REPOSITORY, SCHEMA, VALIDATOR, closed_rules, places_in

SCENES = json.loads(Path(__file__).with_name("every_key.json").read_text())
PLACES = [place for scene in SCENES for place in places_in(scene)]
FILES = {
    "red.ppm": "P3 1 1 255 255 0 0\n",
    "points.xyz": "0 0 0\n1 0 0\n",
    "tetrahedron.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
}
# Too unlike any name to pass for a typo, so the reader lists the names it knows.
NONSENSE = "?" * 20


def names_expected(message: str) -> list[str]:
    return re.findall(r'"([^"]*)"', message.rpartition("; expected")[2])


def just_past(rule: dict[str, Any]) -> tuple[float, float]:
    least, most = rule["minimum"], rule["maximum"]
    if rule["type"] == "integer":
        return least - 1, most + 1
    return math.nextafter(least, -math.inf), math.nextafter(most, math.inf)


class SchemaTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (self.folder / name).write_text(text)

    def complaint(self, scene: Any) -> str:
        """The reader's error, or nothing."""
        path = self.folder / "scene.json"
        path.write_text(json.dumps(scene))
        run = subprocess.run([os.environ["RAYKILN"], "check", path], capture_output=True, text=True)
        self.assertEqual(run.returncode != 0, run.stderr != "", run)
        return run.stderr

    def refused_by_both(self, scene: Any) -> str:
        self.assertFalse(VALIDATOR.is_valid(scene), scene)
        message = self.complaint(scene)
        self.assertTrue(message, scene)
        return message

    def test_the_schema_is_well_formed(self) -> None:
        VALIDATOR.check_schema(SCHEMA)

    def test_shipped_and_reference_scenes_validate(self) -> None:
        for folder in "scenes", "tests/reference":
            paths = sorted((REPOSITORY / folder).glob("*.json"))
            self.assertTrue(paths, folder)
            for path in paths:
                with self.subTest(path.name):
                    VALIDATOR.validate(json.loads(path.read_text()))

    def test_the_samples_are_valid_and_use_every_key(self) -> None:
        for scene in SCENES:
            VALIDATOR.validate(scene)
            self.assertEqual(self.complaint(scene), "")
        for rule in closed_rules():
            used = {key for place in PLACES if rule in place.rules for key in place.value}
            self.assertEqual(used, set(rule["properties"]), "add a sample to every_key.json")

    def test_both_know_the_same_keys(self) -> None:
        for rule in closed_rules():
            place = next(place for place in PLACES if rule in place.rules)
            known = names_expected(
                self.refused_by_both(place.scene_with(place.value | {NONSENSE: 0}))
            )
            # The reader knows "medium" on any object, to explain why some cannot have one.
            if "medium" in known and "medium" not in rule["properties"]:
                medium = {"medium": {"density": 1, "albedo": 1}}
                self.refused_by_both(place.scene_with(place.value | medium))
                known.remove("medium")
            self.assertCountEqual(known, rule["properties"], place.scene)

    def test_both_require_the_same_keys(self) -> None:
        for place in PLACES:
            for key in place.value if place.rule_with("properties") and place.path else []:
                scene = place.scene_with({k: v for k, v in place.value.items() if k != key})
                self.assertEqual(VALIDATOR.is_valid(scene), not self.complaint(scene), scene)

    def test_both_know_the_same_choices(self) -> None:
        for place in PLACES:
            if rule := place.rule_with("enum"):
                message = self.refused_by_both(place.scene_with(NONSENSE))
                self.assertCountEqual(names_expected(message), rule["enum"], place.scene)

    def test_both_have_the_same_ranges(self) -> None:
        for place in PLACES:
            if type(place.value) not in (int, float) or place.rule_with("const"):
                continue
            rule = place.rule_with("minimum")
            assert rule, f"{place.path} has no range"
            kind = "whole number" if rule["type"] == "integer" else "number"
            for number in just_past(rule):
                message = self.refused_by_both(place.scene_with(number))
                limits = re.findall(rf"expected a {kind} from (\S+) to (\S+),", message)
                self.assertEqual(
                    [tuple(map(json.loads, pair)) for pair in limits],
                    [(rule["minimum"], rule["maximum"])],
                    message,
                )

    def test_both_refuse_short_lists_empty_names_and_zero_sizes(self) -> None:
        for place in PLACES:
            if place.rule_with("minItems"):
                self.refused_by_both(place.scene_with(place.value[1:]))
            if place.rule_with("pattern"):
                self.refused_by_both(place.scene_with(""))
            if place.rule_with("not") and not isinstance(place.value, dict):
                self.refused_by_both(place.scene_with([0, 0, 0] if place.rule_with("items") else 0))


if __name__ == "__main__":
    unittest.main()
