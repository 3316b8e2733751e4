#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_access(const Field& spec) {
  const Field modes = spec["accessModes"];
  modes.required().each_one_of(
      {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"});
  for (const Field& mode : modes.items()) {
    modes.reject_if(mode.text() != "ReadWriteOncePod" && modes.node().has_item("ReadWriteOncePod"),
                    "cannot hold ReadWriteOncePod together with another mode");
  }
  spec["volumeMode"].not_empty().one_of({"Filesystem", "Block"});
  spec["storageClassName"].is(dns_subdomain);
  spec["volumeAttributesClassName"].since(34).is(dns_subdomain);
}

void check_data_source(const Field& source) {
  source.required({"name", "kind"});
  const Field kind = source["kind"];
  kind.must(!kind.is_set() || source["apiGroup"].is_set() || kind.text() == "PersistentVolumeClaim",
            "be PersistentVolumeClaim when there is no apiGroup");
  source["apiGroup"].since(29).is(dns_subdomain);
}

void check_csi_source(const Field& csi) {
  csi.required({"volumeHandle"});
  for (const std::string_view key :
       {"controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef"}) {
    csi[key].required({"name", "namespace"})["name"].is(dns_subdomain);
    csi[key]["namespace"].is(dns_label);
  }
}

void check_parameters(const Field& parameters) {
  parameters.reject_if(parameters.node()[""].exists(), "cannot have an empty key");
  parameters.reject_if(parameters.node().entries().size() > 512, "may have at most 512 keys");
}

}  // namespace

void check_claim_spec(const Field& spec) {
  check_access(spec);
  check_label_selector(spec["selector"]);
  spec["resources"]["requests"]["storage"].required().positive_amount();
  const Field reference = spec["dataSourceRef"].since(24);
  // The server drops a dataSource that it does not know, and a reference to another namespace.
  if (!reference.exists() || reference["namespace"].exists()) return;
  check_data_source(reference);
  for (const std::string_view key : {"kind", "name"}) {
    const Field field = spec["dataSource"][key];
    field.must(!field.exists() || field.node() == reference[key].node(), "match dataSourceRef");
  }
}

void check_claim(const Field& object) { check_claim_spec(object["spec"]); }

void check_persistent_volume(const Field& object) {
  const Field spec = object["spec"];
  check_access(spec);
  check_volume_source(spec);
  check_csi_source(spec["csi"]);
  if (spec["volumeAttributesClassName"].since(34).exists()) {
    spec["volumeAttributesClassName"].not_empty();
    spec["csi"].reject_if(!spec["csi"].exists(), "is required by volumeAttributesClassName");
  }
  spec["capacity"]["storage"].required().positive_amount();
  spec["capacity"].reject_if(spec["capacity"].node().entries().size() > 1, "may hold only storage");
  const Field policy = spec["persistentVolumeReclaimPolicy"];
  policy.one_of({"Retain", "Delete", "Recycle"});
  policy.reject_if(policy.text() == "Recycle" && spec["hostPath"]["path"].text() == "/",
                   "cannot be Recycle for the host's root");
  const Field affinity = spec["nodeAffinity"];
  affinity.reject_if(spec["local"].exists() && !affinity.exists(), "is required by a local volume");
  check_node_selector(affinity.required({"required"})["required"]);
}

void check_storage_class(const Field& object) {
  object["provisioner"].required().is(annotation_key);
  check_parameters(object["parameters"]);
  object["reclaimPolicy"].one_of({"Delete", "Retain"});
  object["volumeBindingMode"].not_empty().one_of({"Immediate", "WaitForFirstConsumer"});
  for (const Field& term : object["allowedTopologies"].unique().items()) {
    for (const Field& expression :
         term["matchLabelExpressions"].required().unique({"key"}).items()) {
      expression["key"].required().is(qualified_name);
      expression["values"].required().unique();
    }
  }
}

void check_volume_attributes_class(const Field& object) {
  object["driverName"].required().is(annotation_key);
  const Field parameters = object["parameters"];
  check_parameters(parameters);
  parameters.reject_if(parameters.node().size() == 0, "is required");
}

void check_csi_driver(const Field& object) {
  const Field spec = object["spec"];
  spec["fsGroupPolicy"].since(20).not_empty().one_of({"ReadWriteOnceWithFSType", "File", "None"});
  spec["volumeLifecycleModes"].each_one_of({"Persistent", "Ephemeral"});
  spec["nodeAllocatableUpdatePeriodSeconds"].since(35).at_least(10);
  for (const Field& request : spec["tokenRequests"].since(21).unique({"audience"}).items()) {
    request["expirationSeconds"].within(600, std::int64_t{1} << 32);
  }
}

}  // namespace risk::validation
