"""A view of the server's own OpenAPI document."""


class Schema:
    def __init__(self, definitions, field):
        self.definitions = definitions
        self.name = field.get("$ref", "").rpartition("/")[2]
        self.facts = {**definitions.get(self.name, {}), **field}

    @classmethod
    def of(cls, definitions, api_version, kind):
        group, _, version = api_version.rpartition("/")
        wanted = {"group": group, "version": version, "kind": kind}
        name = next(name for name, facts in definitions.items()
                    if wanted in facts.get("x-kubernetes-group-version-kind", []))
        return cls(definitions, {"$ref": name})

    @property
    def type(self):
        if self.name.endswith(".Quantity"):
            return "quantity"
        if "additionalProperties" in self.facts:
            return "map"
        form = self.facts.get("format")
        return form if form in ("int-or-string", "byte", "date-time") else self.facts.get("type")

    @property
    def fields(self):
        return sorted(self.facts.get("properties", {}))

    @property
    def strategies(self):
        return self.facts.get("x-kubernetes-patch-strategy", "").split(",")

    @property
    def merge_key(self):
        return self.facts.get("x-kubernetes-patch-merge-key")

    def __getitem__(self, step):
        """The schema of a field, a map's value or a list's item. Of an unknown place, its type is None."""
        if isinstance(step, int):
            return Schema(self.definitions, self.facts.get("items", {}))
        field = self.facts.get("properties", {}).get(step) or self.facts.get("additionalProperties", {})
        return Schema(self.definitions, field)
