#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/model/pods/running.h"

namespace risk::rules::health::image_differs {
namespace {

/// Admission webhooks move images to a mirror and pin their digests, and neither changes what runs.
bool is_same_image(const Image& stated, const Image& running) {
  if (!stated.digest.empty()) return stated.digest == running.digest;
  const auto tag_of = [](const Image& image) { return image.tag.empty() ? "latest" : image.tag; };
  const bool is_pinned = running.tag.empty() && !running.digest.empty();
  return stated.name() == running.name() && (is_pinned || tag_of(stated) == tag_of(running));
}

/// Empty if the pod, or the template, has the manifest's images.
Text difference(const Workload& stated, const Workload& running) {
  for (const Node& container : stated.containers()) {
    const Node& name = container["name"];
    const Node& image = running.container(name.text())["image"];
    if (!image.exists()) return tell("There is no container {}", as_name(name));
    if (trim(container["image"].text()).empty() ||
        is_same_image(parse_image(container["image"].text()), parse_image(image.text())))
      continue;
    return tell("Container {} has {}, where the manifest has {}", as_name(name), as_name(image),
                as_name(container["image"]));
  }
  return {};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const World& world = upgrade.before();
  const Extensions& extensions = world.setting().extensions;
  for (const Workload* live : live_workloads(world)) {
    const std::optional<Workload> stated =
        as_workload(*upgrade.sides().old_side.find(live->id()), extensions);
    if (!stated) continue;
    Finding finding{.subject = live->id(), .impact = difference(*stated, *live)};
    if (!finding.impact.empty()) {
      finding.message = tell("{} has other images than its manifest", live->id());
      finding.fix = "Upgrade again. If someone has set the image on purpose, put it in the values.";
    } else if (live->keeps_running()) {
      for (const Object* pod : world.derived<RunningPods>().of(live->id())) {
        Text found = difference(*stated, {*pod, pod->live});
        if (found.empty()) continue;
        finding.related.push_back(pod->id);
        finding.impact = std::move(found);
      }
      finding.message = tell("{} runs other images than its manifest in {}", live->id(),
                             counted(finding.related.size(), "pod"));
    }
    if (!finding.impact.empty()) findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "health/image-differs",
    .severity = Severity::error,
    .evidence = Evidence::status,
    .summary = "A workload or one of its pods has another image than the manifest.",
    .fix =
        "Give a rollout time with --wait. If the workload does not replace the pods, delete them.",
    .many = "{} workloads run other images than their manifests",
    .check = check};

}  // namespace risk::rules::health::image_differs
