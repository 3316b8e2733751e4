"""The patches that Helm 3 sends. test_differential.py holds them against Helm itself."""
import json
from collections import defaultdict


class PatchError(Exception):
    pass


def same(first, second):
    """Unlike ==, tells true from 1."""
    return json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


def json_merge_patch(old, new):
    patch = {key: None for key in old if key not in new}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if inner := json_merge_patch(old[key], value):
                patch[key] = inner
        elif key not in old or not same(old[key], value):
            patch[key] = value
    return patch


def strategic_patch(old, new, live, schema):
    """What the new manifest drops from the old one, plus where it differs from the live object."""
    return combine(compare(old, new, schema, deleting=True), compare(live, new, schema, deleting=False), schema)


def compare(base, new, schema, deleting, retains=False):
    patch = {key: None for key in base if deleting and key not in new}
    for key, value in new.items():
        before, field = base.get(key), schema[key]
        nested = key in base and type(before) is type(value) and isinstance(value, (dict, list))
        if nested and field.type is None and not same(before, value):
            raise PatchError(f"unknown field {key}")
        if nested and isinstance(value, dict) and "replace" not in field.strategies:
            if inner := compare(before, value, field, deleting, "retainKeys" in field.strategies):
                patch[key] = inner
        elif nested and isinstance(value, list) and "merge" in field.strategies:
            patch.update(compare_lists(key, before, value, field, deleting))
        elif not deleting and (key not in base or not same(before, value) or "replace" in field.strategies):
            patch[key] = value
    stated = sorted(key for key, value in new.items() if value is not None)
    if retains and stated and (patch or any(v is not None and k not in new for k, v in base.items())):
        patch["$retainKeys"] = stated
    return patch


def compare_lists(key, base, new, field, deleting):
    if not base:
        return {key: new} if new and not deleting else {}
    if len({type(item) for item in base + new}) > 1:
        raise PatchError(f"{key} mixes types")
    if isinstance(base[0], dict):
        return compare_keyed_lists(key, base, new, field, deleting)
    unmatched = list(new if deleting else base)
    extra = [item for item in (base if deleting else new) if item not in unmatched or unmatched.remove(item)]
    parts = {f"$deleteFromPrimitiveList/{key}" if deleting else key: extra}
    if extra or (not deleting and base != new):
        parts[f"$setElementOrder/{key}"] = new
    return {name: part for name, part in parts.items() if part}


def compare_keyed_lists(key, base, new, field, deleting):
    name = field.merge_key
    if any(name not in item for item in base + new):
        raise PatchError(f"an item of {key} has no {name}")
    # Of items with one key, the last ones are paired first.
    waiting = defaultdict(list)
    for item in base:
        waiting[str(item[name])].append(item)
    items = []
    for item in reversed(new):
        if partners := waiting[str(item[name])]:
            if inner := compare(partners.pop(), item, field[0], deleting, "retainKeys" in field.strategies):
                items.append({**inner, name: item[name]})
        elif not deleting:
            items.append(item)
    order = [item[name] for item in new]
    items.sort(key=lambda item: order.index(item[name]))
    if deleting:
        items += [{"$patch": "delete", name: item[name]} for left in waiting.values() for item in left]
    parts = {key: items}
    if items or (not deleting and order != [item[name] for item in base]):
        parts[f"$setElementOrder/{key}"] = [{name: value} for value in order]
    return {part_name: part for part_name, part in parts.items() if part}


def combine(deletions, changes, schema):
    patch = dict(deletions)
    for key, value in changes.items():
        held, field = patch.get(key), schema[key]
        if isinstance(held, dict) and isinstance(value, dict) and "replace" not in field.strategies:
            patch[key] = combine(held, value, field)
        elif isinstance(held, list) and isinstance(value, list) and field.merge_key:
            patch[key] = combine_lists(held, value, field, changes[f"$setElementOrder/{key}"])
        else:
            patch[key] = value
    return patch


def combine_lists(deletions, changes, field, order):
    name = field.merge_key
    items = [item for item in deletions if "$patch" not in item]
    for change in changes:
        index = next((i for i, item in enumerate(items) if item[name] == change[name]), None)
        if index is None:
            items.append(change)
        else:
            items[index] = combine(items[index], change, field[0])
    items.sort(key=lambda item: order.index({name: item[name]}))
    return items + [item for item in deletions if "$patch" in item]
