#include "analyzer/yaml/json.h"

#include "analyzer/report/gate.h"
#include "renderers/formats.h"

namespace risk::renderers {
namespace {

/// Writes objects with their keys in the order given, and lists of objects one item a line.
class Writer {
 public:
  void value(const Node& node) { out_ += to_json(node); }
  void value(std::string_view text) { out_ += json_string(text); }

  void key(std::string_view name) {
    separate();
    out_.append("\"").append(name).append("\": ");
  }
  template <typename Value>
  void field(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }
  void flag(std::string_view name, bool on) {
    key(name);
    out_ += on ? "true" : "false";
  }

  template <typename Body>
  void object(bool one_line, Body body) {
    open('{', one_line);
    body();
    close('}');
  }

  template <typename Item, typename Each>
  void list(std::string_view name, const std::vector<Item>& items, Each each) {
    key(name);
    open('[', false);
    for (const Item& item : items) {
      separate();
      each(*this, item);
    }
    close(']');
  }

  std::string finish() { return std::move(out_) + "\n"; }

 private:
  struct Level {
    bool one_line;
    bool is_empty = true;
  };

  void open(char bracket, bool one_line) {
    out_ += bracket;
    levels_.push_back({one_line || (!levels_.empty() && levels_.back().one_line)});
  }
  void close(char bracket) {
    const Level level = levels_.back();
    levels_.pop_back();
    if (!level.is_empty && !level.one_line) new_line();
    out_ += bracket;
  }
  void separate() {
    Level& level = levels_.back();
    if (!level.is_empty) out_ += level.one_line ? ", " : ",";
    if (!level.one_line) new_line();
    level.is_empty = false;
  }
  void new_line() { out_.append("\n").append(2 * levels_.size(), ' '); }

  std::string out_;
  std::vector<Level> levels_;
};

void write_text(Writer& out, const std::string& text) { out.value(text); }

void write_name(Writer& out, const report::ObjectName& name) {
  out.object(true, [&] {
    out.field("apiVersion", name.api_version);
    out.field("kind", name.kind);
    out.field("namespace", name.ns);
    out.field("name", name.name);
  });
}

void write_location(Writer& out, const report::Location& location) {
  out.key("location");
  out.object(true, [&] {
    out.field("file", location.file);
    out.field("line", Node::integer(location.line));
    out.field("template", location.template_path);
  });
}

void write_finding(Writer& out, const report::Finding& finding) {
  out.object(false, [&] {
    out.field("rule", finding.rule);
    out.field("severity", to_text(finding.severity));
    out.key("object");
    write_name(out, finding.object);
    out.list("related", finding.related, write_name);
    out.field("path", finding.path);
    out.field("message", finding.message);
    out.field("impact", finding.impact);
    out.key("fix");
    out.object(true, [&] {
      out.field("text", finding.fix);
      out.list("commands", finding.commands, write_text);
    });
    write_location(out, finding.location);
    out.list("causes", finding.causes, write_text);
    out.field("group", finding.group);
    out.field("headline", finding.headline);
    out.field("fingerprint", finding.fingerprint);
    if (!finding.change_id.empty()) out.field("change", finding.change_id);
    if (!finding.accepted_reason.empty()) out.field("reason", finding.accepted_reason);
    if (!finding.accepted_until.empty()) out.field("until", finding.accepted_until);
  });
}

void write_field(Writer& out, const report::Field& field) {
  out.object(true, [&] {
    out.field("path", field.path);
    out.field("action", field.action);
    if (!field.old_value.is_missing()) out.field("old", field.old_value);
    if (!field.new_value.is_missing()) out.field("new", field.new_value);
    out.flag("noise", field.noise);
    out.flag("redacted", field.redacted);
    if (field.drift) out.flag("drift", true);
    if (!field.lines.empty()) out.list("lines", field.lines, write_text);
  });
}

void write_change(Writer& out, const report::Change& change) {
  out.object(false, [&] {
    out.field("action", to_text(change.action));
    out.key("object");
    write_name(out, change.object);
    if (change.from) {
      out.key("from");
      write_name(out, *change.from);
    }
    out.field("lifecycle", change.lifecycle);
    write_location(out, change.location);
    out.flag("restartsPods", change.restarts_pods);
    out.list("restartReasons", change.restart_reasons, write_text);
    out.list("fields", change.fields, write_field);
    if (!change.content.is_missing()) out.field("content", change.content);
  });
}

void write_hunk(Writer& out, const report::Hunk& hunk) {
  out.object(true, [&] {
    out.field("oldLine", Node::integer(hunk.old_line));
    out.field("newLine", Node::integer(hunk.new_line));
    out.field("path", hunk.path);
    out.list("lines", hunk.lines, write_text);
  });
}

void write_diff(Writer& out, const report::ObjectDiff& diff) {
  out.object(false, [&] {
    out.key("object");
    write_name(out, diff.object);
    if (diff.from != diff.object) {
      out.key("from");
      write_name(out, diff.from);
    }
    out.list("hunks", diff.hunks, write_hunk);
  });
}

void write_image(Writer& out, const report::ImageChange& image) {
  out.object(false, [&] {
    if (!image.old_image.empty()) out.field("old", image.old_image);
    if (!image.new_image.empty()) out.field("new", image.new_image);
    out.list("workloads", image.workloads, write_name);
  });
}

void write_note(Writer& out, const report::UpgradeNote& note) {
  out.object(false, [&] {
    out.field("chart", note.chart);
    out.field("version", note.version);
    out.field("file", note.file);
    out.field("heading", note.heading);
    out.field("text", note.text);
  });
}

void write_step(Writer& out, const report::PlanStep& step) {
  out.object(false, [&] {
    out.field("phase", to_text(step.phase));
    out.field("text", step.text);
    out.list("commands", step.commands, write_text);
    out.flag("destructive", step.destructive);
    out.list("findings", step.findings, write_text);
  });
}

void write_plan(Writer& out, const std::optional<report::UpgradePlan>& plan) {
  out.key("plan");
  if (!plan) return out.value(Node::null());
  out.object(false, [&] {
    out.list("steps", plan->steps, write_step);
    out.list("remaining", plan->remaining, write_text);
    out.list("variables", plan->variables, write_text);
  });
}

void write_rollback(Writer& out, const std::optional<report::Rollback>& rollback) {
  out.key("rollback");
  if (!rollback) return out.value(Node::null());
  out.object(true, [&] {
    out.field("verdict", to_text(rollback->verdict));
    out.list("reasons", rollback->reasons, write_text);
  });
}

void write_release(Writer& out, const report::Release& release) {
  out.object(false, [&] {
    out.field("name", release.name);
    out.field("namespace", release.ns);
    out.field("cluster", release.cluster);
    if (!release.operation.empty()) out.field("operation", release.operation);
    out.field("old", release.old_label);
    out.field("new", release.new_label);
    if (!release.old_chart.empty()) out.field("oldChart", release.old_chart);
    if (!release.new_chart.empty()) out.field("newChart", release.new_chart);
    out.field("error", release.error ? Node::string(*release.error) : Node::null());
    out.flag("skipped", release.skipped);
    out.flag("complete", report::is_complete(release));
    out.list("findings", release.findings, write_finding);
    out.list("suppressed", release.suppressed, write_finding);
    write_plan(out, release.plan);
    write_rollback(out, release.rollback);
    out.list("upgradeNotes", release.upgrade_notes, write_note);
    out.list("images", release.images, write_image);
    out.list("changes", release.changes, write_change);
    if (release.hidden_changes > 0)
      out.field("hiddenChanges", Node::integer(release.hidden_changes));
    out.flag("differs", release.differs);
    out.list("diffs", release.diffs, write_diff);
    out.list("unchecked", release.unchecked, write_text);
    out.list("notices", release.notices, write_text);
  });
}

}  // namespace

std::string json(const report::Report& report, const Options& /*options*/) {
  Writer out;
  out.object(false, [&] {
    out.field("schemaVersion", Node::integer(1));
    out.key("tool");
    out.object(true, [&] {
      out.field("name", "helm-risk");
      out.field("version", HELM_RISK_VERSION);
    });
    out.field("verdict", to_text(report::verdict_of(report)));
    out.flag("complete", report::is_complete(report));
    out.field("failOn", to_text(report.fail_on));
    if (report.purpose != Purpose::upgrade) out.field("purpose", to_text(report.purpose));
    if (!report.commit.empty()) out.field("commit", report.commit);
    if (report.is_strict) out.flag("strict", true);
    if (!report.shards.empty()) out.list("shards", report.shards, write_text);
    if (!report.missing_shards.empty())
      out.list("missingShards", report.missing_shards, write_text);
    out.list("unexplained", report.unexplained, write_text);
    out.list("releases", report.releases, write_release);
  });
  return out.finish();
}

}  // namespace risk::renderers
