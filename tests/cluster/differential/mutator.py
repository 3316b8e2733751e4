"""Changes an object in one or two places that its schema describes."""
import copy
from collections import defaultdict

WORDS = ["plain", "other", "Upper", "under_score", "two words", "dash-", "-dash", "dot.ted", "a.b.example.com",
         "example.com/name", "a/b/c", "/absolute", "../up", "a//b", "*", "*.example.com", "0", "8080", "1st", "50%",
         "a" * 16, "a" * 53, "a" * 64, "a" * 254, "10.1.2.3", "127.0.0.1", "10.0.0.0/8", "fd00::1", "a:b", "a=b", "é",
         "1.0+build", "None", "true"]
NUMBERS = [-1, 0, 0, 1, 1, 2, 3, 5, 10, 31, 80, 101, 512, 600, 3601, 8080, 30080, 65535, 65536, 2**31 - 1, 2**31]
BY_TYPE = {
    "boolean": [True, False],
    "integer": NUMBERS,
    "number": [0.5, 1, -1],
    "quantity": ["100m", "0.1", "1", 2, "1.5", "64Mi", "1Gi", "1024Mi", "1G", "2Gi", "1e3", "0", "-1",
                 "1GB", "1gi", 0.5],
    "int-or-string": [0, 1, 2, -1, 80, 70000, "http", "HTTP", "80", "0%", "25%", "100%", "150%", "a" * 16],
    "byte": ["", "dGV4dA==", "e30=", "dGV4dA", "plain text", "dGV4\ndA=="],
    "date-time": ["2030-01-01T00:00:00.000000Z", "tomorrow"],
}
KEYS = ["extra", "app", "example.com/extra", "Example.com/extra", "bad key", "-x", "a/b/c", "a" * 64, "..data", "cpu",
        "memory", "storage", "pods", "hugepages-2Mi", "requests.cpu"]
OTHER_TYPES = [1, 1.5, True, "text", ["text"], {"key": "text"}]

# The server sets or ignores these, and a new namespace or kind makes another object.
LEFT_ALONE = {"apiVersion", "kind", "status", "metadata.namespace", "metadata.uid", "metadata.resourceVersion",
              "metadata.generation", "metadata.selfLink", "metadata.managedFields", "metadata.creationTimestamp",
              "metadata.deletionTimestamp", "metadata.deletionGracePeriodSeconds"}


def places(value, path=()):
    yield path, value
    if isinstance(value, (dict, list)):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, step))


def spelled(path):
    return ".".join(map(str, path))


def last_key(path):
    return next((step for step in reversed(path) if isinstance(step, str)), "")


class Mutator:
    def __init__(self, random, seeds):
        self.random = random
        self.examples = defaultdict(list)
        for seed in seeds:
            for path, value in places(seed):
                if isinstance(value, (str, int)) and value not in self.examples[last_key(path), type(value)]:
                    self.examples[last_key(path), type(value)].append(value)

    def mutate(self, seed, schema, renames):
        """Gives the changed object, and the paths that were touched."""
        root, touched = copy.deepcopy(seed), []
        fixed = LEFT_ALONE if renames else LEFT_ALONE | {"metadata.name"}
        wanted = self.random.choice([1, 1, 1, 2])
        while len(touched) < wanted or root == seed:
            path, _ = self.random.choice(list(places(root)))
            if spelled(path) not in fixed and (where := self.change(root, path, schema, fixed)):
                touched.append(spelled(where))
        return root, touched

    def change(self, root, path, schema, fixed):
        parent, value = None, root
        for step in path:
            parent, value, schema = value, value[step], schema[step]
        roll = self.random.random()
        if isinstance(value, dict) and (roll < 0.65 or path in ((), ("metadata",))):
            return self.add_key(value, path, schema, fixed)
        if isinstance(value, list) and value and roll < 0.65:
            self.change_list(value, last_key(path), schema)
        elif roll < 0.65:
            parent[path[-1]] = self.invent(schema, last_key(path), odd=0.6)
        elif roll < 0.82:
            del parent[path[-1]]
        elif roll < 0.88:
            parent[path[-1]] = None
        elif roll < 0.97:
            parent[path[-1]] = type(value)()
        else:
            parent[path[-1]] = copy.deepcopy(self.random.choice(OTHER_TYPES))
        return path

    def add_key(self, value, path, schema, fixed):
        if self.random.random() < 0.03:
            value["noSuchField"] = "text"
            return (*path, "noSuchField")
        keys = KEYS if schema.type == "map" else schema.fields
        absent = [key for key in keys if key not in value and spelled((*path, key)) not in fixed]
        if not absent:
            return None
        key = self.random.choice(absent)
        value[key] = self.invent(schema[key], key, odd=0.3)
        return (*path, key)

    def change_list(self, items, key, schema):
        roll = self.random.random()
        if roll < 0.55:
            items.insert(self.random.randint(0, len(items)), self.invent(schema[0], key, odd=0.2))
        elif roll < 0.85:
            items.append(copy.deepcopy(self.random.choice(items)))
        else:
            items.reverse()

    def invent(self, schema, key, odd, depth=0):
        """A value of the schema's type. `odd` is the chance that a scalar is not a likely one."""
        if schema.type == "array":
            return [self.invent(schema[0], key, odd, depth) for _ in range(self.random.choice([1, 1, 2]))]
        if schema.type == "map":
            name = self.random.choice(KEYS if self.random.random() < odd else ["extra", "cpu"])
            return {name: self.invent(schema[name], name, odd, depth + 1)}
        if schema.type == "object":
            required = schema.facts.get("required", [])
            share = min(0.5, 2 / (len(schema.fields) or 1)) if depth < 3 else 0
            return {name: self.invent(schema[name], name, odd / 2, depth + 1) for name in schema.fields
                    if self.random.random() < (0.95 if name in required else share)}
        return self.scalar(schema, key, self.random.random() < odd)

    def scalar(self, schema, key, odd):
        if choices := schema.facts.get("enum"):
            choice = self.random.choice(choices)
            return self.random.choice([choice, choice, str(choice).swapcase(), "Sometimes"]) if odd else choice
        if schema.type == "integer" and not odd:
            return self.random.choice(self.examples[key, int] or [1, 2, 10])
        if schema.type in BY_TYPE:
            return self.random.choice(BY_TYPE[schema.type])
        return self.random.choice(WORDS if odd else self.examples[key, str] or ["plain"])
