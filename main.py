"""Starts Ruleglass from a checkout. Where its libraries are missing, it first sets up `.venv`.

python main.py [ARGUMENTS]    the same as the `ruleglass` command
python main.py --test         run the tests; further arguments go to pytest
"""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
REQUIREMENTS = ROOT / "requirements.txt"
LIBRARIES = ["click", "PIL", "platformdirs", "pydantic", "pygame", "pytmx", "rich"]
TEST_LIBRARIES = ["hypothesis", "pytest", "xdist"]

sys.path.insert(0, str(ROOT / "game"))


def is_ready(testing: bool) -> bool:
    """Whether this interpreter already has all that is needed."""
    needed = [*LIBRARIES, "zstandard", *(TEST_LIBRARIES if testing else [])]
    return all(map(importlib.util.find_spec, needed))


def set_up() -> Path:
    """Make `.venv` and bring it in step with requirements.txt. Returns its interpreter."""
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = VENV / "installed-requirements.txt"
    wanted = REQUIREMENTS.read_bytes()
    if python.exists() and installed.exists() and installed.read_bytes() == wanted:
        return python
    print(f"Setting up {VENV}. This happens once, and takes a minute.", file=sys.stderr)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True, stdout=sys.stderr)
        subprocess.run([python, *pip, "-r", REQUIREMENTS], check=True, stdout=sys.stderr)
    except subprocess.CalledProcessError:
        sys.exit(
            "The set-up failed, for the reason above. It needs the network, and on Debian or "
            "Ubuntu the package python3-venv. Run the same command to try again."
        )
    installed.write_bytes(wanted)
    return python


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Ruleglass needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["--test"]
    if Path(sys.prefix).resolve() != VENV.resolve() and not is_ready(testing):
        command = [str(set_up()), str(ROOT / "main.py"), *arguments]
        if os.name == "nt":  # It has no real exec.
            sys.exit(subprocess.call(command))
        os.execv(command[0], command)
    if testing:
        sys.exit(
            subprocess.call(
                [sys.executable, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT
            )
        )

    from ruleglass.cli import main as run_command

    run_command(arguments)


if __name__ == "__main__":
    main()
