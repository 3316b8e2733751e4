#include "cli/helm_diff_flags.h"

namespace risk::cli {

Flags helm_diff_output_flags() {
  return {{"suppress", "KIND"},
          {"suppress-output-line-regex", "REGEX"},
          {"suppress-secrets", "", "", 'q'},
          {"output", "FORMAT", "", 'o'},
          // These ask for what is always done.
          {"find-renames", "SHARE", "", 'D'},
          {"include-crds"},
          {"include-tests"},
          {"normalize-manifests"},
          {"strip-trailing-cr"}};
}

Flags helm_diff_upgrade_flags() {
  return {{"allow-unreleased", "", "As --install, for helmfile and others that call helm-diff."},
          {"disable-validation"},
          {"three-way-merge"}};
}

void translate_helm_diff_flags(Arguments& arguments) {
  if (arguments.is_on("suppress-secrets")) arguments.flags.push_back({"show-secrets", "false"});
  // Helm's flag of this name also takes json, for an output that is none of ours.
  const std::string output = arguments.value("output").value_or("");
  const bool is_for_helm_diff =
      arguments.is_on("allow-unreleased") || arguments.value("format") == "diff";
  if (is_one_of(output, {"diff", "dyff"})) arguments.flags.push_back({"format", "diff"});
  if (output == "simple") arguments.flags.push_back({"format", "terminal"});
  if (is_one_of(output, {"structured", "template"}) || (output == "json" && is_for_helm_diff))
    arguments.flags.push_back({"format", "json"});
}

}  // namespace risk::cli
