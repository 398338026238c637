"""Checks API calls and webhook payloads against GitHub's published OpenAPI description and GraphQL schema."""

import fcntl
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from graphql import GraphQLError, build_schema, get_operation_ast, parse, validate
from graphql.execution import get_variable_values
from jsonschema.exceptions import best_match
from jsonschema.validators import extend
from openapi_schema_validator import OAS30Validator, oas30_format_checker

from jkz.core.process import collector_paused

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "specs"
PACKAGES = [
    "@octokit/openapi@24.0.0",
    "@octokit/graphql-schema@16.0.0",
    "@octokit/webhooks-examples@7.6.1",
]
# Required on a label, yet missing from the properties of the labels inside issues and pull requests.
UNDESCRIBED = {"archived_at"}
_passed = set()


@functools.cache
def specs_dir():
    """The folder that holds `openapi`, `graphql-schema` and `webhooks-examples`, installed on first use."""
    CACHE.mkdir(parents=True, exist_ok=True)
    stamp, wanted = CACHE / "installed", "\n".join(PACKAGES)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != wanted:
            _install()
            stamp.write_text(wanted)
    return CACHE / "node_modules" / "@octokit"


def _install():
    npm = shutil.which("npm")
    if npm is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("npm is needed to install GitHub's API descriptions")
    options = ["--no-save", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    result = subprocess.run(
        [npm, "install", "--prefix", CACHE, *options, *PACKAGES], cwd=CACHE, capture_output=True, text=True
    )
    if result.returncode != 0:
        pytest.fail(f"npm could not install GitHub's API descriptions:\n{result.stderr}")


def webhook_examples():
    """Yield (event name, payload) for each of Octokit's example deliveries."""
    for event in json.loads((specs_dir() / "webhooks-examples/api.github.com/index.json").read_bytes()):
        for payload in event["examples"]:
            yield event["name"], payload


@functools.cache
@collector_paused()
def graphql_schema():
    # GitHub's schema breaks a rule about deprecated fields; documents are validated all the same.
    source = (specs_dir() / "graphql-schema/schema.graphql").read_text(encoding="utf-8")
    return build_schema(source, assume_valid=True, no_location=True)


def app_permissions():
    """The levels of each permission that an App can hold."""
    described = _openapi()["components"]["schemas"]["app-permissions"]["properties"]
    return {name: tuple(schema["enum"]) for name, schema in described.items()}


def violations(calls):
    """What GitHub's descriptions hold against the calls in localhub's log, one line each."""
    found = []
    for call in calls:
        check = _graphql_problems if call["path"] == "/graphql" else _rest_problems
        found += [f"{call['method']} {call['path']}: {problem}" for problem in check(call)]
    return list(dict.fromkeys(found))


def webhook_violations(deliveries):
    found = []
    for delivery in deliveries:
        name = "-".join(filter(None, [delivery["event"], delivery["action"]])).replace("_", "-")
        hook = _openapi()["x-webhooks"].get(name)
        if hook is None:
            found.append(f"{name}: no such webhook")
        else:
            schema = _json_schema(hook["post"]["requestBody"])
            found += [f"{name}: {problem}" for problem in _mismatches(schema, delivery["payload"])]
    return list(dict.fromkeys(found))


# GraphQL


def _graphql_problems(call):
    sent = call["request"]
    if call["method"] != "POST" or not isinstance(sent, dict) or not isinstance(sent.get("query"), str):
        return ["not a POST with a query"]
    document, errors = _document(sent["query"])
    if not errors:
        operation = get_operation_ast(document, sent.get("operationName"))
        if operation is None:
            return ["no such operation in the document"]
        definitions, variables = operation.variable_definitions or (), sent.get("variables") or {}
        if unknown := variables.keys() - {each.variable.name.value for each in definitions}:
            return [f"unknown variable {name}" for name in sorted(unknown)]
        coerced = get_variable_values(graphql_schema(), definitions, variables)
        errors = coerced if isinstance(coerced, list) else []
    return [error.message for error in errors]


@functools.cache
def _document(source):
    try:
        document = parse(source)
    except GraphQLError as error:
        return None, [error]
    return document, validate(graphql_schema(), document)


# REST


def _rest_problems(call):
    operation = _operation(call)
    if operation is None:
        yield "no such route"
        return
    yield from _query_problems(operation, call["query"])
    yield from _request_problems(operation, call["request"])
    if not call["fault"] and call["status"] is not None and 200 <= call["status"] < 300:
        yield from _response_problems(operation, call["status"], call["response"])


def _query_problems(operation, query):
    known = _parameters(operation, "query")
    for name, parameter in known.items():
        if parameter.get("required") and name not in query:
            yield f"query lacks {name}"
    for name, text in query.items():
        if name not in known:
            yield f"unknown query parameter {name}"
            continue
        schema, value = _resolve(known[name]["schema"]), text
        if schema.get("type") in ("integer", "boolean") and re.fullmatch(r"0|-?[1-9]\d*|true|false", text):
            value = json.loads(text)
        yield from (f"query {name}: {problem}" for problem in _mismatches(schema, value))


def _request_problems(operation, sent):
    described = operation.get("requestBody")
    if sent is None:
        if described and described.get("required"):
            yield "request lacks a body"
    elif described is None:
        yield "request has a body, and the route takes none"
    else:
        yield from (f"request {problem}" for problem in _strictly(_json_schema(described), sent))


def _response_problems(operation, status, answer):
    described = operation["responses"].get(str(status))
    if described is None:
        yield f"status {status} is not listed"
    elif schema := _json_schema(described):
        yield from (f"response {problem}" for problem in _strictly(schema, answer))
    elif answer is not None:
        yield "response has a body, and the route gives none"


def _operation(call):
    # A branch or label may hold a slash. Allow that only where localhub served the route, or
    # `commits/{ref}` would excuse every misspelt route below it.
    # A former name redirects to the repository's id, which the description does not list.
    path = re.sub(r"^/repositories/\d+", "/repos/owner/name", call["path"])
    is_served = call["status"] != 404 or (call["response"] or {}).get("message") == "Branch not found"
    for slashes in (False, True) if is_served else (False,):
        for pattern, operation in _routes(call["method"].lower(), slashes):
            if pattern.fullmatch(path):
                return operation
    return None


@functools.cache
def _routes(method, slashes):
    """The most literal first."""
    routes = []
    for template, item in _openapi()["paths"].items():
        if method in item:
            pieces = re.split(r"\{([^}]+)\}", template)
            literal = sum(map(len, pieces[::2]))
            parameters = _parameters(item[method], "path")
            pieces[::2] = map(re.escape, pieces[::2])
            pieces[1::2] = [_segment(name, parameters.get(name), slashes) for name in pieces[1::2]]
            routes.append((literal, re.compile("".join(pieces)), item[method]))
    return [route[1:] for route in sorted(routes, key=lambda route: -route[0])]


def _segment(name, parameter, slashes):
    if parameter and _resolve(parameter["schema"]).get("type") == "integer":
        return r"\d+"
    return ".+" if name == "path" or (slashes and name in ("ref", "branch", "name")) else "[^/]+"


def _parameters(operation, place):
    resolved = map(_resolve, operation.get("parameters", []))
    return {parameter["name"]: parameter for parameter in resolved if parameter["in"] == place}


# Schemas


@functools.cache
@collector_paused()
def _openapi():
    text = (specs_dir() / "openapi/generated/api.github.com.json").read_bytes()
    description = json.loads(text, object_hook=_as_github_means_it)
    # The head's repository is null once a fork is deleted; most webhooks say so, and these forget to.
    schemas = description["components"]["schemas"]
    unresolved = schemas["webhook-pull-request-review-thread-unresolved"]["properties"]["pull_request"]
    for pull in (schemas["pull-request"], schemas["pull-request-simple"], unresolved):
        head = pull["properties"]["head"]["properties"]
        head["repo"] = _as_github_means_it({"nullable": True, "allOf": [head["repo"]]})
    return description


def _as_github_means_it(node):
    # Its discriminators have no mapping, so a validator would look for schemas that do not exist.
    if "propertyName" in node.get("discriminator", ()):
        del node["discriminator"]
    # Some of its lists of the events that an App can subscribe to predate these.
    if "pull_request_review_comment" in node.get("enum", ()):
        node["enum"].extend(["merge_group", "pull_request_review_thread"])
    # Its `nullable` also overrides `enum` and the combinators, which OpenAPI 3.0.3 does not allow for.
    if node.get("nullable") is True:
        if "enum" in node:
            node["enum"].append(None)
        elif node.keys() & {"allOf", "anyOf", "oneOf"}:
            return {"nullable": True, "anyOf": [{"nullable": True, "enum": [None]}, node]}
    return node


@functools.cache
def _validator():
    validator = extend(OAS30Validator, {"$ref": _reference})
    return validator({"components": _openapi()["components"]}, format_checker=oas30_format_checker)


def _reference(validator, target, value, _schema):
    """The same users and repository are in most answers, so what has passed once is not checked again."""
    if (key := (target, json.dumps(value))) not in _passed:
        errors = [*validator.descend(value, _resolve({"$ref": target}))]
        yield from errors
        if not errors:
            _passed.add(key)


def _resolve(node):
    while "$ref" in node:
        node = functools.reduce(dict.__getitem__, node["$ref"].split("/")[1:], _openapi())
    return node


def _json_schema(described):
    return _resolve(described).get("content", {}).get("application/json", {}).get("schema")


def _strictly(schema, value):
    yield from _mismatches(schema, value)
    yield from _unknown_properties([schema], value, "$")


def _mismatches(schema, value):
    for error in _validator().evolve(schema=schema).iter_errors(value):
        cause = best_match([error])
        message = cause.message if len(cause.message) < 200 else f"...{cause.message[-200:]}"
        yield f"{cause.json_path}: {message}"


def _unknown_properties(schemas, value, where):
    """GitHub's schemas allow any extra property, which would let a misspelt one pass."""
    if not isinstance(value, dict | list):
        return
    forms = [form for schema in schemas for form in _alternatives(schema)]
    if isinstance(value, list):
        for item in value:
            yield from _unknown_properties([f["items"] for f in forms if "items" in f], item, f"{where}[]")
        return
    described = [form["properties"] for form in forms if form.get("properties")]
    is_open = not described or any(_resolve(schema).get("additionalProperties") for schema in schemas)
    for name, item in value.items():
        matching = [properties[name] for properties in described if name in properties]
        if not (matching or is_open or name in UNDESCRIBED):
            yield f"{where}: unknown property {name}"
        elif matching and isinstance(item, dict | list):
            yield from _unknown_properties(matching, item, f"{where}.{name}")


def _alternatives(schema):
    schema = _resolve(schema)
    yield schema
    for keyword in ("allOf", "anyOf", "oneOf"):
        for branch in schema.get(keyword, []):
            yield from _alternatives(branch)
