"""Custom resources and CRDs to put before both the API server and helm-risk. No row says who is right."""

STRING, INTEGER = {"type": "string"}, {"type": "integer"}
PRESERVE = "x-kubernetes-preserve-unknown-fields"
EMBEDDED = "x-kubernetes-embedded-resource"
INT_OR_STRING = "x-kubernetes-int-or-string"
LIST_TYPE, LIST_KEYS = "x-kubernetes-list-type", "x-kubernetes-list-map-keys"


def record(more=None, **properties):
    return {"type": "object", "properties": properties, **(more or {})}


def array(items, **more):
    return {"type": "array", "items": items, **more}


def formatted(name):
    return {**STRING, "format": name}


def keyed(item):
    return array({**item, "required": ["name"]}, **{LIST_TYPE: "map", LIST_KEYS: ["name"]})


def ruled(schema, rule="self == oldSelf", **more):
    return {**schema, "x-kubernetes-validations": [{"rule": rule, **more}]}


RANGE = record(low=INTEGER, high=INTEGER, note=STRING)
IN_ORDER = ruled(RANGE, "self.low <= self.high")


# A schema, and values that a new resource gives the field.
CREATED = [
    (STRING, ["a", 1, True, None, [], {}]),
    (INTEGER, [1, 1.5, "1", None]),
    ({"type": "number"}, [1, 1.5, "1"]),
    ({"type": "boolean"}, [True, "true"]),
    ({**STRING, "nullable": True}, [None]),
    ({**STRING, "nullable": True, "enum": ["a"]}, [None]),
    ({**STRING, "default": "a"}, [None]),
    ({**STRING, "enum": ["a", "b"]}, ["a", "A", ""]),
    ({**INTEGER, "minimum": 1, "maximum": 3}, [0, 1, 3, 4]),
    ({**INTEGER, "minimum": 1, "maximum": 3, "exclusiveMinimum": True, "exclusiveMaximum": True}, [1, 2, 3]),
    ({**INTEGER, "multipleOf": 5}, [10, 11]),
    ({"type": "number", "multipleOf": 0.1}, [0.3, 0.35]),
    ({**INTEGER, "format": "int32"}, [2**31 - 1, 2**31]),
    ({**STRING, "minLength": 2, "maxLength": 3}, ["a", "ab", "äöü", "abcd"]),
    ({**STRING, "pattern": r"^\d+(ms|s)$"}, ["10s", "10m", "10s\n"]),
    ({**STRING, "pattern": "b"}, ["abc", "ac"]),
    ({INT_OR_STRING: True, "pattern": "^[0-9]+%$"}, [1, "5%", "five", 1.5, True, {}]),
    ({INT_OR_STRING: True, "anyOf": [INTEGER, STRING]}, [1, "a", []]),
    (formatted("date-time"), ["2024-01-15T10:00:00Z", "2024-01-15t10:00:00.5+01:00", "2024-01-15", "soon", ""]),
    (formatted("date"), ["2024-01-15", "2024-13-15", "15.1.2024"]),
    (formatted("duration"), ["1h30m", "3 days", "0", "10", "long", "5 apples"]),
    (formatted("byte"), ["YQ==", "YQ", "a b", ""]),
    (formatted("ipv4"), ["10.0.0.1", "10.0.0.256", "10.0.0", "::1"]),
    (formatted("ipv6"), ["::1", "fd00::a:1", "10.0.0.1", "fd00::g"]),
    (formatted("cidr"), ["10.0.0.0/8", "fd00::/64", "10.0.0.0", "10.0.0.0/33"]),
    (formatted("uuid"), ["123e4567-e89b-12d3-a456-426614174000", "123"]),
    (formatted("uri"), ["https://example.com/a", "/a", "example.com", ""]),
    (formatted("email"), ["a@example.com", "a"]),
    (formatted("hostname"), ["a.example.com", "a b"]),
    (formatted("mac"), ["00:1a:2b:3c:4d:5e", "00:1a"]),
    (formatted("made-up"), ["anything"]),
    (array(STRING, minItems=1, maxItems=2), [[], ["a"], ["a", "a"], ["a", "b", "c"], [1], [None], "a", None]),
    (array({**STRING, "default": "a"}), [[None]]),
    (array(STRING, **{LIST_TYPE: "set"}), [["a", "b"], ["a", "a"]]),
    (array(record({"x-kubernetes-map-type": "atomic"}, a=STRING), **{LIST_TYPE: "set"}), [[], [{"a": "x"}]]),
    (array(array(STRING), **{LIST_TYPE: "set"}), [[["a"]]]),
    (keyed(record(name=STRING, size=INTEGER)),
     [[{"name": "a"}, {"name": "b"}], [{"name": "a"}, {"name": "a", "size": 1}], [{"size": 1}]]),
    (array(record(port={**INTEGER, "default": 80}), **{LIST_TYPE: "map", LIST_KEYS: ["port"]}),
     [[{}], [{}, {"port": 80}]]),
    (array(record(a=STRING)), [[{"a": "x", "b": 1}], [{"a": None}]]),
    (record(a=STRING), [{"b": 1}, {"b": None}, {"a": None}, None, "a", []]),
    (record({"required": ["a"]}, a=STRING), [{}, {"a": ""}, {"a": None}]),
    (record({"required": ["a"]}, a={**STRING, "default": "x"}), [{}]),
    (record({"required": ["a"]}, a=record({"default": {}}, b={**INTEGER, "default": 1})), [{}]),
    (record({"minProperties": 1, "maxProperties": 1}, a=STRING, b=STRING), [{}, {"a": "", "b": ""}, {"a": "", "c": 1}]),
    ({"type": "object"}, [{}, {"a": 1}]),
    ({"type": "object", "additionalProperties": STRING}, [{"a": "b"}, {"a": 1}, {"a": None}]),
    ({"type": "object", "additionalProperties": True}, [{"a": 1}, {"a": {"b": 1}}]),
    ({PRESERVE: True}, [1, {"a": {"b": None}}, [{"a": 1}], None]),
    (record({PRESERVE: True}, a=record(b=STRING)), [{"c": {"d": 1}}, {"a": {"c": 1}}, {"a": {"b": 1}}, 1]),
    (record({PRESERVE: True}, a=array(record(b=record(c=STRING)))), [{"a": [{"b": {"d": 1}}]}]),
    (array(record(a=STRING), **{PRESERVE: True}), [[{"b": 1}]]),
    ({"type": "object", EMBEDDED: True, PRESERVE: True},
     [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}, {"kind": "Pod"},
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"color": "red"}},
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"labels": {"a": 1}}},
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"creationTimestamp": None}}]),
    (record({EMBEDDED: True}, spec=STRING), [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}]),
    (record(metadata={"type": "object"}), [{"metadata": {"labels": {"a": "b"}}}]),
    (record({"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}, a=STRING, b=STRING),
     [{}, {"a": ""}, {"a": "", "b": ""}]),
    ({**STRING, "anyOf": [{"format": "ipv4"}, {"format": "ipv6"}]}, ["10.0.0.1", "::1", "host"]),
    ({**STRING, "allOf": [{"minLength": 2}], "not": {"enum": ["no"]}}, ["a", "no", "yes"]),
    (ruled(STRING), ["a"]),
    (IN_ORDER, [{"low": 1, "high": 2}, {"low": 3, "high": 2}, {"low": 1}, None]),
    (ruled(record(a={**INTEGER, "default": 5}), "self.a < 5"), [{}, {"a": 1}]),
    (ruled(STRING, "oldSelf.hasValue() || self == 'a'", optionalOldSelf=True), ["a", "b"]),
    (array(ruled({**INTEGER, "nullable": True}, "self > 0")), [[1, None], [1, 0]]),
    ({"type": "object", "additionalProperties": ruled(INTEGER, "self > 0")}, [{"a": 1}, {"a": 0}]),
    (ruled({"type": "object", EMBEDDED: True, PRESERVE: True}, "self.metadata.name == self.kind"),
     [{"apiVersion": "v1", "kind": "a", "metadata": {"name": name}} for name in "ab"]),
]

# The old schema, the new schema (None if it stays), the old value, and new values. Each update also changes a label.
UPDATED = [
    (ruled(STRING), None, "a", ["a", "b", ...]),
    (ruled(STRING), None, ..., ["a"]),
    (ruled({**STRING, "default": "a"}, "oldSelf==self"), None, ..., ["a", "b"]),
    (ruled({**STRING, "default": "a"}), None, "b", [...]),
    (ruled(record(a=STRING, b=STRING), "self.a == oldSelf.a"), None, {"a": "x"}, [{"a": "x", "b": "y"}, {"a": "y"}]),
    (ruled(record(a=STRING)), None, {"a": "x"}, [{}, {"a": "x", "b": 1}]),
    (ruled(array(STRING)), None, ["a", "b"], [["b", "a"]]),
    (ruled(array(STRING, **{LIST_TYPE: "set"})), None, ["a", "b"], [["b", "a"], ["a"]]),
    (keyed(record(name=STRING, size=ruled(INTEGER))), None, [{"name": "a", "size": 1}],
     [[{"name": "b", "size": 2}, {"name": "a", "size": 1}], [{"name": "a", "size": 2}]]),
    (record(a=STRING), None, {"a": "x"}, [{}]),
    (record({"x-kubernetes-map-type": "atomic"}, a=STRING), None, {"a": "x"}, [{}]),
    (record(a=STRING, b={**STRING, "default": "y"}), None, {"a": "x"}, [{}, None]),
    (record({"required": ["a"]}, a={**STRING, "nullable": True}, b=STRING), None, {"a": None},
     [{"a": None, "b": "x"}, {"b": "x"}]),
    (array(record({"required": ["a"]}, a={**STRING, "nullable": True})), None, [{"a": None}], [[{"a": None}], [{}]]),
    (STRING, ruled(STRING), "a", ["a", "b"]),
    (ruled(STRING), STRING, "a", ["b"]),
    (ruled(INTEGER, "self > oldSelf"), None, 1, [1, 2]),
    (ruled(STRING, "oldSelf.orValue('a') == self", optionalOldSelf=True), None, ..., ["a", "b"]),
    (RANGE, IN_ORDER, {"low": 3, "high": 2}, [{"low": 3, "high": 2}, {"low": 3, "high": 2, "note": "a"}]),
    (RANGE, IN_ORDER, {"low": 3}, [{"low": 3}]),
    (array(INTEGER), array(ruled(INTEGER, "self < 3")), [5], [[5], [5, 1]]),
    (keyed(record(name=STRING)), ruled(keyed(record(name=STRING)), "self.size() < 2"), [{"name": "a"}, {"name": "b"}],
     [[{"name": "b"}, {"name": "a"}], [{"name": "a"}, {"name": "c"}]]),
    (ruled(record({PRESERVE: True}, a=STRING)), None, {"b": 1}, [{"b": 1}, {"b": 2}, {"c": 1}, {"b": 1, "c": 1}]),
    (record(a=STRING, b={**STRING, "default": "x"}), record({"required": ["b"]}, a=STRING, b=STRING), {"a": "1"},
     [{"a": "2"}]),
    (record(a=STRING, b={**STRING, "default": "x"}),
     ruled(record(a=STRING, b={**STRING, "default": "y"}), "self.b == 'y'"), {"a": "1"}, [{"a": "2"}]),
    (INTEGER, {**INTEGER, "maximum": 3}, 5, [5, 4, 3]),
    ({**INTEGER, "maximum": 3}, INTEGER, 3, [5]),
    (INTEGER, STRING, 5, [5, 6]),
    (record(a=STRING, b=STRING), record({"required": ["b"]}, a=STRING, b=STRING), {"a": "x"}, [{"a": "x"}, {"a": "y"}]),
    (record(a=STRING, b=STRING), record(a=STRING), {"a": "x", "b": "y"}, [{"a": "x", "b": "y"}]),
    (array(INTEGER), array({**INTEGER, "maximum": 3}), [5], [[5], [5, 1]]),
    (keyed(record(name=STRING, size=INTEGER)), keyed(record(name=STRING, size={**INTEGER, "maximum": 3})),
     [{"name": "a", "size": 5}], [[{"name": "b", "size": 1}, {"name": "a", "size": 5}]]),
    (array(STRING), array(STRING, **{LIST_TYPE: "set"}), ["a", "a"], [["a", "a"], ["a", "a", "b"]]),
]

# Schemas for a field of a new CRD.
SCHEMAS = [
    STRING, {}, {"type": "text"}, {"type": "null"}, {"type": "array"}, array({}), {"type": "array", "items": [STRING]},
    {INT_OR_STRING: True}, {INT_OR_STRING: True, PRESERVE: True}, {PRESERVE: True}, {**STRING, PRESERVE: False},
    {"$ref": "#/definitions/a"}, {**STRING, "id": "a"}, {"type": "object", "patternProperties": {"a": STRING}},
    {"type": "object", "definitions": {"a": STRING}}, array(STRING, uniqueItems=True), array(STRING, uniqueItems=False),
    record({"additionalProperties": False}, a=STRING), record({"additionalProperties": True}, a=STRING),
    record({"additionalProperties": STRING}, a=STRING), {"type": "object", "additionalProperties": False},
    {"type": "object", "additionalProperties": {}}, record({"required": ["b"]}, a=STRING),
    {**STRING, "pattern": "^(?!a)"}, {**STRING, "pattern": "["}, {**STRING, "pattern": r"^\p{L}+$"},
    {**STRING, "default": "a"}, {**STRING, "default": 1}, {**STRING, "enum": ["a"], "default": "b"},
    record({"default": {"b": 1}}, a=STRING), record({"default": {}, "required": ["a"]}, a=STRING),
    record({"default": {}, "required": ["a"]}, a={**STRING, "default": "x"}),
    {"type": "object", EMBEDDED: True}, {"type": "object", EMBEDDED: True, PRESERVE: True}, {**STRING, EMBEDDED: True},
    array(STRING, **{LIST_TYPE: "bag"}), {**STRING, LIST_TYPE: "set"}, array(record(a=STRING), **{LIST_TYPE: "set"}),
    array(record({"x-kubernetes-map-type": "atomic"}, a=STRING), **{LIST_TYPE: "set"}),
    array(record(a=STRING), **{LIST_TYPE: "map"}), array(record(a=STRING), **{LIST_KEYS: ["a"]}),
    array(record(a=STRING), **{LIST_TYPE: "map", LIST_KEYS: ["a"]}), keyed(record(name=STRING)),
    keyed(record(a=STRING)), keyed(record(name=record())), keyed(record(name={**STRING, "nullable": True})),
    {**STRING, "x-kubernetes-map-type": "atomic"}, record({"x-kubernetes-map-type": "whole"}),
    {**STRING, "anyOf": [STRING]}, {**STRING, "anyOf": [{"minLength": 1}]}, {**STRING, "not": {"description": "a"}},
    {INT_OR_STRING: True, "anyOf": [INTEGER, STRING]}, {INT_OR_STRING: True, "allOf": [{"anyOf": [INTEGER, STRING]}]},
    {"anyOf": [INTEGER, STRING]}, record({"oneOf": [{"properties": {"a": {"default": "x"}}}]}, a=STRING),
    record({"oneOf": [{"properties": {"a": {"enum": ["x"]}}}]}, a=STRING),
    array(record(a=ruled(STRING))), ruled(STRING, ""), array(record(oldSelf=ruled(STRING, "self != 'oldSelf'"))),
    ruled({PRESERVE: True}, "true"), {**STRING, "allOf": [ruled({}, "true")]},
    *(ruled(RANGE, "true", **more) for more in [
        {"message": " "}, {"message": "a\nb"}, {"message": "a\n"}, {"reason": "FieldValueForbidden"}, {"reason": "No"},
        {"fieldPath": ".low"}, {"fieldPath": "['low']"}, {"fieldPath": "low"}, {"fieldPath": ".other"},
        {"optionalOldSelf": True}, {"optionalOldSelf": False}, {"messageExpression": "'a'"},
        {"messageExpression": "self.low"}, {"messageExpression": "self.other"}, {"messageExpression": " "},
        {"messageExpression": "'is ' + string(self.low)"}, {"messageExpression": "'is ' + self.note"}]),
    ruled(STRING, "true &&\ntrue"), ruled(STRING, "true &&\ntrue", message="a"), ruled(STRING, "true\n"),
    ruled({**INTEGER, "default": 0}, "self > 0"), ruled({**INTEGER, "default": 1}, "self > 0"),
    ruled({**INTEGER, "default": 1}, "self > oldSelf"), record({"default": {"a": 0}}, a=ruled(INTEGER, "self > 0")),
    ruled(record({"default": {}}, a={**INTEGER, "default": 1}), "self.a > 0"),
    ruled(array(STRING), "self.all(s, s.matches('a'))"), ruled(array(INTEGER), "self.all(n, n > 0)"),
    ruled(array(INTEGER), "self.all(n, self.exists(m, m > n))"), array(ruled(STRING, "self.contains('a')")),
    array(ruled({**STRING, "maxLength": 9}, "self.contains('a')")), ruled(STRING, "self.matches('^[a-z]+$')"),
]

VERSION = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
SPARE = {**VERSION, "name": "v2", "storage": False}
CONVERTER = {"conversionReviewVersions": ["v1"], "clientConfig": {"service": {"namespace": "default", "name": "a"}}}


def version(**fields):
    return {"spec.versions": [{**VERSION, **fields}]}


def root(schema):
    return version(schema={"openAPIV3Schema": schema})


# Edits to a new CRD that has the one version above. `...` removes a field.
DEFINITIONS = [
    {}, {"spec.names.plural": "others"}, {"spec.names.kind": ...}, {"spec.names.kind": "My Kind"},
    {"spec.names.singular": "Thing"}, {"spec.names.shortNames": ["t_1"]}, {"spec.names.categories": ["all"]},
    {"spec.names.listKind": "Thing"}, {"spec.scope": ...}, {"spec.scope": "namespaced"}, {"spec.scope": "Cluster"},
    {"spec.group": "nodots"}, {"spec.group": "things.k8s.io"}, {"spec.group": "things.x-k8s.io"},
    {"spec.group": "more.k8s.io", "metadata.annotations": {"api-approved.kubernetes.io": "unapproved, a test"}},
    {"spec.group": "most.k8s.io", "metadata.annotations": {"api-approved.kubernetes.io": "yes"}},
    {"spec.preserveUnknownFields": True}, {"spec.preserveUnknownFields": False},
    {"spec.versions": []}, {"spec.versions": [VERSION, SPARE]}, {"spec.versions": [SPARE]},
    {"spec.versions": [VERSION, {**SPARE, "storage": True}]}, {"spec.versions": [VERSION, {**SPARE, "name": "v1"}]},
    version(name="V1"), version(name="1.0"), version(served=False), version(schema=None),
    version(deprecationWarning="old"), version(deprecated=True, deprecationWarning="old"),
    version(additionalPrinterColumns=[{"name": "A", "type": "string", "jsonPath": ".spec.a"}]),
    version(additionalPrinterColumns=[{"name": "A", "type": "text", "jsonPath": ".spec.a"}]),
    version(additionalPrinterColumns=[{"name": "A", "type": "string", "jsonPath": "spec.a"}]),
    version(additionalPrinterColumns=[{"type": "string", "jsonPath": ".spec.a"}]),
    version(subresources={"scale": {"specReplicasPath": ".spec.a", "statusReplicasPath": ".status.a"}}),
    version(subresources={"scale": {"specReplicasPath": ".a", "statusReplicasPath": ".status.a"}}),
    root({}), root(STRING), root({PRESERVE: True}), root(record({"nullable": True})),
    root({"type": "object", "additionalProperties": STRING}), root(record(kind=INTEGER)),
    root(record(metadata=record(name={**STRING, "maxLength": 9}))), root(record(metadata=record(namespace=STRING))),
    root(record(metadata={"type": "object", "description": "a"})),
    root(ruled(record(), "self.metadata.name != self.kind")), root(ruled(record(), "has(self.metadata.labels)")),
    {"spec.conversion": {"strategy": "None"}}, {"spec.conversion": {"strategy": "Auto"}},
    {"spec.conversion": {"strategy": "Webhook"}}, {"spec.conversion": {"strategy": "Webhook", "webhook": CONVERTER}},
    {"spec.conversion": {"strategy": "None", "webhook": CONVERTER}},
    {"spec.conversion": {"strategy": "Webhook", "webhook": {**CONVERTER, "conversionReviewVersions": ["v9"]}}},
    {"spec.conversion": {"strategy": "Webhook", "webhook": {**CONVERTER, "clientConfig": {}}}},
]

# Edits to an established CRD that has both versions above.
REDEFINITIONS = [
    {"spec.scope": "Cluster"}, {"spec.names.kind": "Other"}, {"spec.names.singular": "other"},
    {"spec.names.listKind": "Others"}, {"spec.versions": [VERSION]}, {"spec.versions": [{**SPARE, "storage": True}]},
    {"spec.versions": [{**VERSION, "served": False, "storage": False}, {**SPARE, "storage": True}]},
    {"spec.preserveUnknownFields": True},
]
