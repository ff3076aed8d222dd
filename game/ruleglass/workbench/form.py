"""Form fields, which the lab reads too."""

from ruleglass.core.form import Field, Kind, fields_of

__all__ = ["Field", "Kind", "fields_of"]
