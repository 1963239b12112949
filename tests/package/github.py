"""Lints action.yml and the workflows with actionlint, and runs their shell steps.

The steps that use GitHub's own actions are stood in for by copies between local folders.
Usage: github.py [ACTIONLINT]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
RELEASE = ROOT / ".github/workflows/release.yml"
ACTIONLINT = sys.argv.pop(1) if len(sys.argv) > 1 else None


class Job:
    """One run of a list of steps. Jobs that share `store` share caches and artifacts."""

    def __init__(self, store, workspace, inputs=None, **environment):
        self.store, self.workspace = store, workspace
        self.log, self.failed = "", False
        self.temporary = store / "runner"
        shutil.rmtree(self.temporary, ignore_errors=True)
        self.temporary.mkdir()
        self.values = {f"inputs.{name}": value for name, value in (inputs or {}).items()}
        self.values |= {"toJSON(inputs)": json.dumps(inputs), "github.token": "none", "github.run_attempt": "1",
                        "github.run_id": str(len(list(store.iterdir())))}
        self.environment = os.environ | environment | {
            "GITHUB_ACTION_PATH": str(ROOT), "GITHUB_JOB": "job", "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_TEMP": str(self.temporary),
            **{f"GITHUB_{name}": str(self.temporary / name) for name in ("OUTPUT", "PATH", "STEP_SUMMARY")}}

    def expanded(self, table):
        return {name: re.sub(r"\$\{\{ (.*?) \}\}", lambda match: self.values[match[1]], text)
                for name, text in table.items()}

    def is_due(self, condition):
        if condition is None or condition == "always()":
            return condition is not None or not self.failed
        name, value = re.fullmatch(r"(\S+) != '(.*)'", condition).groups()
        return not self.failed and self.values[name] != value

    def run(self, steps):
        for step in steps:
            if self.is_due(step.get("if")):
                outputs = self.shell(step) if "run" in step else self.stand_in(step)
                self.values |= {f"steps.{step.get('id')}.outputs.{name}": text for name, text in outputs.items()}
        return self

    def shell(self, step):
        output = self.temporary / "OUTPUT"
        output.write_text("")
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=self.workspace, text=True,
                              env=self.environment | self.expanded(step.get("env", {})), check=False,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.log += done.stdout
        self.failed |= done.returncode != 0
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def stand_in(self, step):
        action, given = step["uses"].split("@")[0], self.expanded(step.get("with", {}))
        if action == "actions/checkout":
            return {}
        folder, kept = self.workspace / given["path"], self.store / (given.get("key") or given["name"])
        if action in ("actions/cache/save", "actions/upload-artifact"):
            if folder.exists():
                shutil.copytree(folder, kept)
            return {}
        assert action in ("actions/cache/restore", "actions/download-artifact"), action
        found = [kept] if kept.exists() else sorted(self.store.glob(given.get("restore-keys", "none") + "*"))
        if found:
            shutil.copytree(found[-1], folder)
        return {"cache-hit": "true" if kept.exists() else ""}


class GitHub(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.store = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.store)

    def setUp(self):
        self.workspace = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.workspace)
        shutil.copytree(ROOT / "examples", self.workspace, dirs_exist_ok=True)

    def act(self, **inputs):
        defaults = {name: about["default"] for name, about in ACTION["inputs"].items()}
        return Job(self.store, self.workspace, defaults | inputs).run(ACTION["runs"]["steps"])

    @unittest.skipUnless(ACTIONLINT, "neither actionlint nor micromamba is installed")
    def test_actionlint_finds_nothing(self):
        workflows = self.workspace / ".github/workflows"
        shutil.copytree(RELEASE.parent, workflows)
        shutil.copy(ROOT / "action.yml", self.workspace)
        (self.workspace / ".git").mkdir()
        # It reads an action's steps only as those of a workflow, and its inputs where it is used.
        inputs = {name: about | {"type": "string"} for name, about in ACTION["inputs"].items()}
        (workflows / "steps.yml").write_text(yaml.safe_dump({
            "on": {"workflow_call": {"inputs": inputs}},
            "jobs": {"steps": {"runs-on": "ubuntu-24.04", "steps": ACTION["runs"]["steps"]}}}))
        recipe = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[1]
        (workflows / "manual.yml").write_text(re.sub(r"OWNER/parproof@\S+", "./", recipe))
        subprocess.run([ACTIONLINT], cwd=self.workspace, check=True)

    def test_a_run_that_fails_keeps_the_build_and_the_results(self):
        pack = self.workspace / "game/packs/first_steps.txt"
        sound = pack.read_text()
        pack.write_text(sound.replace("stripes 4", "stripes 3"))
        first = self.act(paths="game", arguments="--strict")
        self.assertTrue(first.failed, first.log)
        self.assertIn("title=par-unreachable::game/packs/first_steps.txt:", first.log)
        self.assertIn("`par-unreachable`", (first.temporary / "STEP_SUMMARY").read_text())

        pack.write_text(sound)
        second = self.act(paths="game", arguments="--strict")
        self.assertFalse(second.failed, second.log)
        self.assertIn("6 from the cache", second.log)
        self.assertNotIn("Installing", second.log)

    def test_the_cache_stays_within_its_limit(self):
        job = self.act(paths="game", **{"cache-limit": "8K"})
        self.assertEqual(len(list(job.temporary.glob("*/results/results/*/*"))), 2, job.log)

    def test_rules_and_paths_with_spaces(self):
        (self.workspace / "sokoban").rename(self.workspace / "my levels")
        job = self.act(paths="my levels\n", rules="python3 rules/sokoban.py", arguments="--junit 'a b.xml'")
        self.assertFalse(job.failed, job.log)
        self.assertIn('tests="3"', (self.workspace / "a b.xml").read_text())
        self.assertTrue(self.act(paths="game", arguments="--exclude 'open").failed)

    def test_plugins_from_a_file_and_from_a_project(self):
        project = self.workspace / "skeleton/CMakeLists.txt"
        project.write_text(project.read_text().split("find_package(GTest")[0])
        job = self.act(paths="rush_hour\nskeleton", plugins="rush_hour/rush_hour.cpp\nskeleton")
        self.assertFalse(job.failed, job.log)

    def test_the_release_is_built_tried_and_published(self):
        jobs = yaml.safe_load(RELEASE.read_text())["jobs"]
        version = re.search(r'VERSION "(.*)"', (ROOT / "include/parproof/version.hpp").read_text())[1]
        build = Job(self.store, ROOT, GITHUB_REF_NAME=f"v{version}").run(jobs["build"]["steps"])
        self.assertFalse(build.failed, build.log)
        self.assertIn("the tarball runs in a bare root", build.log)

        shutil.copytree(ROOT / "build/release", self.workspace, dirs_exist_ok=True)
        recipe = re.search(r"```bash\n(.*?)```", (ROOT / "docs/installing.md").read_text(), re.DOTALL)[1]
        recipe = recipe.replace("x86_64", os.uname().machine)
        self.assertIn(version, subprocess.check_output(["bash", "-ec", recipe], cwd=self.workspace, text=True))

        stub = self.workspace / "gh"
        stub.write_text('#!/bin/sh\necho "$@"\n')
        stub.chmod(0o755)
        publish = Job(self.store, self.workspace, GITHUB_REF_NAME=f"v{version}", GITHUB_REPOSITORY="a/b",
                      PATH=f"{self.workspace}:{os.environ['PATH']}").run(jobs["publish"]["steps"])
        for part in f"release create v{version} ", ".deb ", ".tar.gz ", "SHA256SUMS ":
            self.assertIn(part, publish.log)


if __name__ == "__main__":
    unittest.main()
