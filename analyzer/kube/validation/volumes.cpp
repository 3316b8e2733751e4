#include <set>

#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

constexpr std::int64_t all_permissions = 0777;

constexpr Format file_path{
    [](std::string_view text) { return descending_path.accepts(text) && !text.starts_with(".."); },
    "a relative path that does not start with or hold '..'"};

void check_file(const Field& file) {
  file["path"].required().is(file_path);
  file["mode"].within(0, all_permissions);
}

void check_key_files(const Field& source) {
  for (const Field& file : source["items"].items()) {
    file["key"].required();
    check_file(file);
  }
}

void check_downward_files(const Field& source) {
  for (const Field& file : source["items"].items()) {
    check_file(file);
    file.exactly_one_of({"fieldRef", "resourceFieldRef"});
    check_field_ref(file["fieldRef"], {"metadata.name", "metadata.namespace", "metadata.uid",
                                       "metadata.labels", "metadata.annotations"});
    check_resource_field_ref(file["resourceFieldRef"].required({"containerName"}));
  }
}

void check_projection(const Field& source, std::set<std::string>& paths) {
  source.at_most_one_of({"secret", "configMap", "downwardAPI", "serviceAccountToken"});
  check_key_files(source["secret"].required({"name"}));
  check_key_files(source["configMap"].required({"name"}));
  check_downward_files(source["downwardAPI"]);
  const Field token = source["serviceAccountToken"];
  token.required({"path"})["path"].since(30).is(file_path);
  token["expirationSeconds"].within(600, std::int64_t{1} << 32);
  for (const std::string_view kind : {"secret", "configMap", "downwardAPI"}) {
    for (const Field& file : source[kind]["items"].items()) {
      file["path"].must(paths.emplace(file["path"].text()).second, "be unique in the volume");
    }
  }
}

void check_ephemeral(const Field& source) {
  const Field claim = source.required({"volumeClaimTemplate"})["volumeClaimTemplate"];
  if (!claim.exists()) return;
  check_labels(claim["metadata"]["labels"]);
  check_annotations(claim["metadata"]["annotations"]);
  for (const std::string_view key : {"name", "generateName", "namespace", "finalizers"}) {
    claim["metadata"][key].forbidden("on the claim of an ephemeral volume");
  }
  check_claim_spec(claim["spec"]);
}

void check_volume(const Field& volume) {
  volume["name"].required().is(dns_label);
  check_volume_source(volume);
  for (const std::string_view kind : {"secret", "configMap", "downwardAPI", "projected"}) {
    volume[kind]["defaultMode"].within(0, all_permissions);
  }
  check_key_files(volume["secret"].required({"secretName"}));
  check_key_files(volume["configMap"].required({"name"}));
  check_downward_files(volume["downwardAPI"]);
  std::set<std::string> paths;
  for (const Field& source : volume["projected"]["sources"].items()) {
    check_projection(source, paths);
  }
  volume["emptyDir"]["sizeLimit"].amount();
  volume["persistentVolumeClaim"].required({"claimName"});
  volume["csi"]["nodePublishSecretRef"].required({"name"})["name"].is(dns_subdomain);
  volume["gitRepo"].required({"repository"})["directory"].is(descending_path);
  volume["image"].since(35)["pullPolicy"].one_of({"Always", "IfNotPresent", "Never"});
  check_ephemeral(volume["ephemeral"].since(21));
}

/// The volume that a mount or device names. A claim template counts as a claim.
Node volume_named(const Field& name, const Field& spec) {
  for (const Node& claim : name.review().object["spec"]["volumeClaimTemplates"].items()) {
    if (claim["metadata"]["name"].text() == name.text()) {
      return Node::map({{"persistentVolumeClaim", claim}});
    }
  }
  const Node& volume = spec["volumes"].node().item_with("name", name.text());
  name.required().must(volume.exists(), "name one of the pod's volumes");
  return volume;
}

void check_mount(const Field& mount, const Field& container) {
  mount["mountPath"].required();
  mount["subPath"].is(descending_path);
  mount["subPathExpr"].is(descending_path);
  mount.at_most_one_of({"subPath", "subPathExpr"});
  const Field propagation = mount["mountPropagation"];
  propagation.not_empty().one_of({"None", "HostToContainer", "Bidirectional"});
  propagation.reject_if(propagation.text() == "Bidirectional" &&
                            !container["securityContext"]["privileged"].is_true(),
                        "can be Bidirectional only in a privileged container");
  const Field recursive = mount["recursiveReadOnly"].since(31);
  recursive.not_empty().one_of({"Disabled", "IfPossible", "Enabled"});
  if (is_one_of(recursive.text(), {"IfPossible", "Enabled"})) {
    recursive.reject_if(!mount["readOnly"].is_true(), "needs readOnly: true");
    propagation.must(propagation.node().text_or("None") == "None", "be None if recursiveReadOnly");
  }
}

}  // namespace

void check_volumes(const Field& volumes) {
  for (const Field& volume : volumes.unique({"name"}).items()) check_volume(volume);
}

void check_mounts(const Field& container, const Field& spec) {
  const Field mounts = container["volumeMounts"];
  for (const Field& mount : mounts.unique({"mountPath"}).items()) {
    volume_named(mount["name"], spec);
    check_mount(mount, container);
  }
  for (const Field& device :
       container["volumeDevices"].unique({"name"}).unique({"devicePath"}).items()) {
    const Field name = device["name"];
    const Node volume = volume_named(name, spec);
    name.must(volume["persistentVolumeClaim"].exists() || volume["ephemeral"].exists(),
              "name a volume that is a claim");
    name.must(!mounts.node().item_with("name", name.text()).exists(), "not be mounted too");
    const Field path = device["devicePath"];
    path.required().is(path_without_backsteps);
    path.must(!mounts.node().item_with("mountPath", path.text()).exists(), "not be a mount's path");
  }
}

}  // namespace risk::validation
