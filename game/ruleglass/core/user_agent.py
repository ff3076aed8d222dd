"""An agent in a user's file or module. Its code runs only in the process that asks it to decide."""

import importlib
import importlib.util
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from ruleglass.core.agent import Agent
from ruleglass.core.dice import Dice
from ruleglass.core.errors import AgentError, Problem, refuse
from ruleglass.core.files import is_file
from ruleglass.core.flags import Flag, Flags
from ruleglass.core.names import suggest
from ruleglass.core.rule import Rule
from ruleglass.core.why import Why

_loaded: dict[tuple[str, str, int], Agent[Any, Any]] = {}


def names_code(text: str) -> bool:
    """Whether an agent's name is `file.py:Name` or `module:Name`."""
    return ":" in text or text.endswith(".py")


@dataclass(frozen=True, eq=False)
class UserAgent(Agent[Any, Any]):
    """A picklable stand-in: `UserAgent.named("mine.py:Mine").described()`."""

    source: str
    """An absolute path, or a module's name."""
    name: str
    flags: Sequence[Flag[Any]] = ()
    rules: Sequence[Rule] = ()
    file: Path | None = None
    line: int | None = None
    """Where its `decide` starts."""
    edition: int = 0
    """Raised to have the code read again."""

    @classmethod
    def named(cls, text: str) -> "UserAgent":
        """Runs none of its code."""
        source, _, name = (text, "", "") if text.endswith(".py") else text.rpartition(":")
        if not source.endswith(".py"):
            return cls(source, name)
        if not is_file(path := Path(source)):
            raise refuse("--agent", "there is no such file", "Check the path.").in_file(source)
        return cls(str(path.resolve()), name, file=path.resolve())

    def __str__(self) -> str:
        return self.name or Path(self.source).stem

    def described(self) -> "UserAgent":
        """With the flags and rules that its code declares. This runs the code."""
        agent = self._agent()
        code = getattr(agent.decide, "__code__", None)
        file = self.file or Path(sys.modules[self.source].__file__ or self.source)
        line = code.co_firstlineno if code and Path(code.co_filename) == file else None
        return replace(self, flags=(*agent.flags,), rules=(*agent.rules,), file=file, line=line)

    def decide(self, view: Any, flags: Flags, dice: Dice, why: Why) -> Any:
        agent = self._agent()
        with self._guarded():
            return agent.decide(view, flags, dice, why)

    def error(self, cause: str, mend: str = "", line: int | None = None) -> AgentError:
        return AgentError(Problem(str(self), cause, mend, line), file=self.file or self.source)

    def _agent(self) -> Agent[Any, Any]:
        key = (self.source, self.name, self.edition)
        if key not in _loaded:
            with self._guarded():
                _loaded[key] = self._class_in(self._import())()
        return _loaded[key]

    def _import(self) -> ModuleType:
        if not self.source.endswith(".py"):
            if str(Path.cwd()) not in sys.path:
                sys.path.append(str(Path.cwd()))
            return importlib.import_module(self.source)
        # Compiled from the text: cached bytecode can miss an edit made within the same second.
        path = Path(self.source)
        module = sys.modules[f"_agent_{path.stem}"] = ModuleType(f"_agent_{path.stem}")
        module.__file__ = self.source
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        exec(compile(path.read_bytes(), self.source, "exec"), vars(module))
        return module

    def _class_in(self, module: ModuleType) -> type[Agent[Any, Any]]:
        classes = {
            name: value
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Agent)
        }
        own = [name for name, value in classes.items() if value.__module__ == module.__name__]
        if self.name in classes or (not self.name and len(own) == 1):
            return classes[self.name or own[0]]
        cause = f'it has no subclass of Agent named "{self.name}"'
        raise self.error(cause, suggest(self.name, own) if own else "Add one, as new-agent does.")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not spoil --json.
                yield
        except AgentError:
            raise
        except SyntaxError as error:
            problem = Problem(str(self), f"SyntaxError: {error.msg}", line=error.lineno)
            raise AgentError(problem, file=error.filename or self.source) from None
        except (Exception, SystemExit) as error:
            raise self._blame(error) from None

    def _blame(self, error: BaseException) -> AgentError:
        """The error, at the last line of the user's own code that it passed through."""
        not_theirs = (Path(__file__).parents[1], Path(sys.base_prefix))
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename) == self.file] or [
            frame
            for frame in frames
            if is_file(Path(frame.filename))
            and not any(Path(frame.filename).is_relative_to(each) for each in not_theirs)
        ]
        cause = f"{type(error).__name__}: {error}"
        if not own:
            return self.error(cause)
        return AgentError(Problem(str(self), cause, line=own[-1].lineno), file=own[-1].filename)
