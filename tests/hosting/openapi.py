"""Checking a request's body against Discord's OpenAPI description, which is in the test data."""

import json
import os
import re
from functools import cache
from pathlib import Path


def fault_in(method, path, body):
    """What Discord's description says is wrong with the body. Without the test data, nothing."""
    folder = os.environ.get("WORDLADDER_TEST_DATA")
    if not folder:
        return None
    for pattern, template in _routes_with_bodies(folder, method.lower()):
        if pattern.fullmatch(path.strip("/")):
            error = next(_validator(folder, method.lower(), template).iter_errors(body), None)
            return error and f"{error.message[:500]} (at {error.instance_path})"
    return None


@cache
def _description(folder):
    description = json.loads((Path(folder) / "discord-openapi.json").read_bytes())
    # discord.py sends IDs as integers, which Discord takes too.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    # Discord's documentation gives an application's description as a string, as discord.py does.
    fields = description["components"]["schemas"]["ApplicationFormPartial"]["properties"]
    fields["description"] = fields["description"]["properties"]["default"]
    return description


@cache
def _routes_with_bodies(folder, method):
    """Those with the fewest parameters come first, so that `@original` is not taken for an ID."""
    routes = []
    for template, operations in _description(folder)["paths"].items():
        request_body = operations.get(method, {}).get("requestBody")
        if request_body and "application/json" in request_body["content"]:
            routes.append((re.compile(re.sub(r"{\w+}", "[^/]+", template[1:])), template))
    return sorted(routes, key=lambda route: route[1].count("{"))


@cache
def _validator(folder, method, template):
    import jsonschema_rs  # The benchmarks borrow the loopback server, and do not install this.

    description = _description(folder)
    content = description["paths"][template][method]["requestBody"]["content"]
    schema = {**content["application/json"]["schema"], "components": description["components"]}
    return jsonschema_rs.Draft202012Validator(schema)
