#include <algorithm>
#include <map>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/api/known_metadata.h"
#include "analyzer/model/links/routes.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::security::tls_removed {
namespace {

/// For each host that an object serves, what gives it TLS, or a missing Node. "*" is any host.
using Hosts = std::map<std::string, Node>;

void add(Hosts& hosts, const Node& host, const Node& tls) {
  Node& known = hosts[std::string(host.text_or("*"))];
  if (!known.exists()) known = tls;
}

Hosts ingress_hosts(const Object& ingress, const Knowledge& knowledge) {
  Hosts hosts;
  const Node& spec = ingress.effective["spec"];
  const Node fallback =
      metadata_meaning(MetadataRow::Meaning::certificate, ingress, knowledge).value;
  if (spec["rules"].items().empty())
    add(hosts, {}, spec["tls"].item(0).exists() ? spec["tls"] : fallback);
  for (const Node& rule : spec["rules"].items()) {
    add(hosts, rule["host"], fallback);
    const auto covers = [&rule](const Node& name) {
      return glob_match(name.text(), rule["host"].text());
    };
    for (const Node& tls : spec["tls"].items()) {
      const auto names = tls["hosts"].items();
      if (names.empty() || !rule["host"].exists() || std::ranges::any_of(names, covers))
        add(hosts, rule["host"], tls);
    }
  }
  return hosts;
}

Hosts hosts_of(const World& world, const Object& object) {
  const Node& spec = object.effective["spec"];
  Hosts hosts;
  if (object.id.kind == "Ingress")
    return ingress_hosts(object, world.setting().extensions.knowledge);
  if (const KindRow* row = row_with(object, world.setting().extensions.knowledge, &KindRow::tls)) {
    const auto routed = routed_hosts(world, object).value_or(std::vector<RoutedHost>());
    const Node tls = lookup(object.effective, row->tls);
    for (const RoutedHost& host : routed) add(hosts, Node::string(host.name), tls);
    if (routed.empty()) add(hosts, {}, tls);
  }
  if (object.id.kind != "Gateway") return hosts;
  for (const Node& listener : spec["listeners"].items())
    add(hosts, listener["hostname"], listener["tls"]);
  for (const Node& server : spec["servers"].items()) {
    const bool secure = is_one_of(lower(server["port"]["protocol"].text()), {"https", "tls"});
    for (const Node& host : server["hosts"].items())
      add(hosts, host, secure ? server["tls"] : Node());
  }
  return hosts;
}

/// A host may get its TLS from another object now.
std::set<std::string> secured_hosts(const World& world) {
  std::set<std::string> secured;
  for (const Object& object : world.objects()) {
    for (const auto& [host, tls] : hosts_of(world, object)) {
      if (tls.exists() && host != "*") secured.insert(host);
    }
  }
  return secured;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  std::optional<std::set<std::string>> secured;
  for (const Change& change : upgrade.changes()) {
    const Hosts after = hosts_of(upgrade.after(), change.after);
    Strings bare;
    Node at;
    for (const auto& [host, tls] : hosts_of(upgrade.before(), change.before)) {
      const auto later = after.find(host);
      if (!tls.exists() || later == after.end() || later->second.exists()) continue;
      if (!secured) secured = secured_hosts(upgrade.after());
      if (secured->contains(host)) continue;
      bare.push_back(host == "*" ? "its hosts" : host);
      at = tls;
    }
    if (bare.empty()) continue;
    findings.push_back(
        {.subject = change.after.id,
         .at = at,
         .message = tell("{} no longer has TLS for {}", change.after.id, listed_names(bare)),
         .impact = "HTTPS clients get a wrong certificate or no answer, and the others talk in the "
                   "clear"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "security/tls-removed",
    .severity = Severity::warning,
    .summary = "An Ingress, Route or Gateway goes on serving a host, but without TLS.",
    .fix = "Restore the TLS settings. If the chart dropped them, look for a renamed values key.",
    .many = "{} objects stop serving TLS",
    .check = check};

}  // namespace risk::rules::security::tls_removed
