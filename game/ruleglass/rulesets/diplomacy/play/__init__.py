"""The rules of Diplomacy: orders, their adjudication, and the turning of the phases."""
