#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

struct Source {
  std::string_view key;
  std::string_view required = {};  ///< Keys, with blanks between them.
};

constexpr Source sources[] = {
    {"awsElasticBlockStore", "volumeID"},
    {"azureDisk", "diskName diskURI"},
    {"azureFile", "secretName shareName"},
    {"cephfs", "monitors"},
    {"cinder", "volumeID"},
    {"configMap"},
    {"csi", "driver"},
    {"downwardAPI"},
    {"emptyDir"},
    {"ephemeral"},
    {"fc"},
    {"flexVolume", "driver"},
    {"flocker"},
    {"gcePersistentDisk", "pdName"},
    {"gitRepo"},
    {"glusterfs", "endpoints path"},
    {"hostPath", "path"},
    {"image"},
    {"iscsi", "targetPortal iqn"},
    {"local", "path"},
    {"nfs", "server path"},
    {"persistentVolumeClaim"},
    {"photonPersistentDisk", "pdID"},
    {"portworxVolume", "volumeID"},
    {"projected"},
    {"quobyte", "registry volume"},
    {"rbd", "monitors image"},
    {"scaleIO", "gateway system volumeName"},
    {"secret"},
    {"storageos", "volumeName"},
    {"vsphereVolume", "volumePath"},
};

void check_iscsi(const Field& source) {
  source["lun"].within(0, 255);
  for (const std::string_view key : {"iqn", "initiatorName"}) {
    const Field name = source[key];
    name.must(!name.is_set() || is_one_of(name.text().substr(0, 3), {"iqn", "eui", "naa"}),
              "start with iqn, eui or naa");
  }
  if (source["chapAuthDiscovery"].is_true() || source["chapAuthSession"].is_true()) {
    source["secretRef"].required();
  }
}

void check_details(const Field& volume) {
  volume["hostPath"]["path"].is(path_without_backsteps);
  volume["hostPath"]["type"].one_of({"DirectoryOrCreate", "Directory", "FileOrCreate", "File",
                                     "Socket", "CharDevice", "BlockDevice"});
  volume["local"]["path"].is(path_without_backsteps);
  const Field exported = volume["nfs"]["path"];
  exported.must(!exported.is_set() || exported.text().starts_with('/'), "be an absolute path");
  volume["csi"]["driver"].is(driver_name);
  volume["awsElasticBlockStore"]["partition"].within(0, 255);
  volume["gcePersistentDisk"]["partition"].within(0, 255);
  volume["azureDisk"]["cachingMode"].one_of({"None", "ReadOnly", "ReadWrite"});
  volume["azureDisk"]["kind"].one_of({"Shared", "Dedicated", "Managed"});
  volume["fc"].exactly_one_of({"targetWWNs", "wwids"})["lun"].within(0, 255);
  volume["flocker"].exactly_one_of({"datasetName", "datasetUUID"});
  check_iscsi(volume["iscsi"]);
}

}  // namespace

void check_volume_source(const Field& volume) {
  Strings given;
  for (const Source& source : sources) {
    if (!volume.node()[source.key].exists()) continue;
    // Until image volumes are on by default, the server drops that source.
    if (source.key == "image" && volume.before(35)) continue;
    given.emplace_back(source.key);
    if (source.required.empty()) continue;
    for (const std::string_view key : split(source.required, ' ')) {
      volume[source.key][key].required();
    }
  }
  if (given.size() > 1) {
    volume.reject_if(true, say("has {}, but may have only one source", list_words(given)));
  }
  volume.reject_if(given.empty() && volume.review().id.kind == "PersistentVolume",
                   "needs a source, such as csi, nfs or hostPath");
  check_details(volume);
}

}  // namespace risk::validation
