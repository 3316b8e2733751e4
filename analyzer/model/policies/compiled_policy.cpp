#include "analyzer/model/policies/compiled_policy.h"

#include "analyzer/base/text.h"
#include "analyzer/kube/expressions/library.h"

namespace risk {
namespace {

using TypedFields = std::vector<std::pair<std::string_view, cel::Type>>;

/// A record with some fields of type string, and others.
cel::Type record_of(const char* name, std::string_view strings, TypedFields fields = {}) {
  for (const std::string_view field : split(strings, ' '))
    fields.emplace_back(field, cel::Type("string"));
  return cel::Type::record(name, [fields](std::string_view wanted) -> std::optional<cel::Type> {
    for (const auto& [field, type] : fields) {
      if (field == wanted) return type;
    }
    return std::nullopt;
  });
}

cel::Type request_type() {
  const cel::Type kind = record_of("kind", "group version kind");
  const cel::Type resource = record_of("resource", "group version resource");
  const cel::Type user = record_of("user", "username uid",
                                   {{"groups", cel::Type::parse("list(string)")},
                                    {"extra", cel::Type::parse("map(string, list(string))")}});
  return record_of("request", "subResource requestSubResource name namespace operation",
                   {{"kind", kind},
                    {"requestKind", kind},
                    {"resource", resource},
                    {"requestResource", resource},
                    {"userInfo", user},
                    {"dryRun", cel::Type("bool")},
                    {"options", cel::Type()}});
}

cel::Type namespace_type() {
  const cel::Type time = cel::Type::parse("timestamp");
  const cel::Type texts = cel::Type::parse("list(string)");
  const cel::Type labels = cel::Type::parse("map(string, string)");
  const cel::Type metadata =
      record_of("metadata", "name generateName namespace UID resourceVersion",
                {{"labels", labels},
                 {"annotations", labels},
                 {"creationTimestamp", time},
                 {"deletionTimestamp", time},
                 {"deletionGracePeriodSeconds", cel::Type("int")},
                 {"generation", cel::Type("int")},
                 {"finalizers", texts}});
  const cel::Type condition =
      record_of("condition", "status type message reason", {{"lastTransitionTime", time}});
  const cel::Type status =
      record_of("status", "phase", {{"conditions", cel::Type("list", {condition})}});
  return record_of("namespace", "",
                   {{"metadata", metadata},
                    {"spec", record_of("spec", "", {{"finalizers", texts}})},
                    {"status", status}});
}

/// A variable keeps only the language's plain types.
cel::Type variable_type(const cel::Type& type) {
  std::vector<cel::Type> parameters;
  for (const cel::Type& parameter : type.parameters())
    parameters.push_back(variable_type(parameter));
  const bool is_plain = type.name().starts_with("google.") ||
                        is_one_of(type.name(), {"bool", "bytes", "double", "int", "list", "map",
                                                "null_type", "string", "uint"});
  return is_plain ? cel::Type(type.name(), std::move(parameters)) : cel::Type();
}

PolicyExpression compile_entry(const Node& entry, std::string_view key,
                               const cel::Environment& environment) {
  PolicyExpression compiled{entry, entry[key], cel::Program(entry[key].text(), environment)};
  if (const std::string_view message = entry["messageExpression"].text(); !message.empty())
    compiled.message.emplace(message, environment);
  return compiled;
}

}  // namespace

CompiledPolicy::CompiledPolicy(const Node& spec, std::optional<KubeVersion> as_new_in) {
  static const cel::Type request = request_type();
  static const cel::Type space = namespace_type();
  cel::Environment environment{kubernetes_library(),
                               {{"object", {}},
                                {"oldObject", {}},
                                {"request", request},
                                {"namespaceObject", space},
                                {"authorizer", cel::Type("authorizer")},
                                {"authorizer.requestResource", cel::Type("authorizer")}}};
  if (spec["paramKind"].exists()) environment.variables["params"] = {};
  if (as_new_in) environment.minor = as_new_in->minor - 1;
  for (const Node& entry : spec["variables"].items()) {
    variables.push_back(compile_entry(entry, "expression", environment));
    const cel::Expression* expression = variables.back().program.expression();
    environment.variables[say("variables.{}", entry["name"].text())] =
        expression != nullptr ? variable_type(expression->type) : cel::Type();
  }
  for (const Node& entry : spec["matchConditions"].items())
    conditions.push_back(compile_entry(entry, "expression", environment));
  for (const Node& entry : spec["validations"].items())
    validations.push_back(compile_entry(entry, "expression", environment));
  for (const Node& entry : spec["auditAnnotations"].items())
    annotations.push_back(compile_entry(entry, "valueExpression", environment));
}

}  // namespace risk
