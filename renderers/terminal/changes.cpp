#include "renderers/terminal/changes.h"

#include <algorithm>
#include <map>

#include "analyzer/report/field_text.h"
#include "analyzer/report/summary.h"

namespace risk::renderers {
namespace {

using report::Action;

struct Row {
  Spans spans;
  bool is_text = false;  ///< A line of a file, which is cut rather than wrapped.
};

/// Objects of one kind to which the same happens.
struct Block {
  const report::Change* change;
  Strings others;
  std::vector<Row> rows;
};

Span sign_of(std::string_view action) {
  if (action == "added") return {"+ ", Style::green};
  if (action == "removed") return {"- ", Style::red};
  return {action == "kept" ? "= " : "~ ", Style::yellow};
}

/// The list of images says it already.
bool is_listed_image(const report::Field& field, const report::Change& change) {
  return field.path.ends_with("].image") && contains(field.path, "ontainers[") && !field.drift &&
         change.lifecycle != "test";
}

std::vector<Row> rows_of(const report::Change& change, const Options& options) {
  std::vector<Row> rows;
  for (const report::Field& field : change.fields) {
    if (field.noise && !options.show_noise) continue;
    if (is_listed_image(field, change) && !options.verbose) continue;
    const std::string values = report::field_values(field, options.verbose ? 2000 : 70);
    rows.push_back({{sign_of(field.action),
                     {report::short_path(field.path) + (values.empty() ? "" : ": "), Style::dim},
                     {values},
                     {field.drift ? " (overwrites a live edit)" : "", Style::yellow}}});
    for (const std::string& line : field.lines) {
      if (line.empty() || (!options.verbose && line[0] != '+' && line[0] != '-')) continue;
      const Style style = line[0] == '+' ? Style::green : line[0] == '-' ? Style::red : Style::dim;
      const std::string spaced = line[0] == '@' ? line : line.substr(0, 1) + " " + line.substr(1);
      rows.push_back({{{replace_all(spaced, "\t", "  "), style}}, true});
    }
  }
  return rows;
}

/// Deletions first, and what Helm does not manage last.
int urgency(const Block& block) {
  const report::Change& change = *block.change;
  if (change.lifecycle != "managed") return change.lifecycle == "test" ? 6 : 5;
  if (change.action == Action::removed) return 0;
  if (change.action == Action::kept) return 1;
  return change.action == Action::renamed ? 2 : change.action == Action::added ? 3 : 4;
}

std::vector<Block> blocks_of(const report::Release& release, const Options& options) {
  std::vector<Block> blocks;
  std::map<std::string, std::size_t> by_content;
  for (const report::Change& change : release.changes) {
    std::vector<Row> rows = rows_of(change, options);
    if (rows.empty() && change.action == Action::changed && !change.fields.empty()) continue;
    std::string content =
        say("{} {} {} {}", change.action, change.object.kind, change.object.ns, change.lifecycle);
    for (const Row& row : rows) {
      for (const Span& span : row.spans) content += span.text;
    }
    const auto [place, is_new] = by_content.try_emplace(content, blocks.size());
    if (is_new || change.from) {
      blocks.push_back({&change, {}, std::move(rows)});
    } else {
      blocks[place->second].others.push_back(change.object.name);
    }
  }
  std::stable_sort(blocks.begin(), blocks.end(),
                   [](const Block& a, const Block& b) { return urgency(a) < urgency(b); });
  return blocks;
}

/// The most rows that each block can show if all are to fit.
std::size_t rows_each(const std::vector<Block>& blocks, std::size_t most_lines) {
  std::size_t each = most_lines;
  for (; each > 0; --each) {
    std::size_t lines = 0;
    for (const Block& block : blocks) lines += 1 + std::min(each, block.rows.size());
    if (lines <= most_lines) break;
  }
  return each;
}

/// Returns how many rows it left out.
std::size_t print_block(const Block& block, const report::Release& release, std::size_t most_rows,
                        bool verbose, Screen& screen) {
  const report::Change& change = *block.change;
  const std::size_t shown = std::min(most_rows, block.rows.size());
  const std::size_t hidden = block.rows.size() - shown;
  const std::string left_out = count_of(hidden, shown == 0 ? "line" : "more line");
  Strings names{report::change_title(change, release)};
  names.insert(names.end(), block.others.begin(), block.others.end());
  const Span sign = sign_of(to_text(change.action));
  screen.paragraph(
      {"  " + sign.text, sign.style}, 4,
      {{list_words(names, verbose ? names.size() : 3)},
       {change.action == Action::kept ? " (leaves the release, stays in the cluster)" : "",
        Style::dim},
       {hidden == 0 ? "" : " (" + left_out + ")", Style::dim}});
  for (std::size_t i = 0; i < shown; ++i) {
    const Spans& spans = block.rows[i].spans;
    if (block.rows[i].is_text) {
      verbose ? screen.line({}, 8, spans) : screen.cut_line(8, spans.front());
    } else {
      screen.paragraph({"      " + spans.front().text, spans.front().style}, 8,
                       {spans.begin() + 1, spans.end()});
    }
  }
  return hidden;
}

}  // namespace

void print_changes(const report::Release& release, const Options& options, std::size_t most_lines,
                   Screen& screen) {
  const std::vector<Block> blocks = blocks_of(release, options);
  const bool in_full = options.verbose || options.show_noise;
  const std::size_t shown = in_full ? blocks.size() : std::min(blocks.size(), most_lines);
  const std::size_t most_rows = in_full ? std::string::npos : rows_each(blocks, most_lines);
  std::size_t hidden_rows = 0;
  std::size_t hidden_objects = 0;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (i < shown) {
      hidden_rows += print_block(blocks[i], release, most_rows, in_full, screen);
    } else {
      hidden_objects += 1 + blocks[i].others.size();
    }
  }
  if (hidden_rows + hidden_objects == 0) return;
  const std::string more =
      hidden_objects == 0 ? "" : count_of(hidden_objects, "more object") + "; ";
  screen.paragraph({"  … ", Style::dim}, 4, {{more + "--verbose shows everything", Style::dim}});
}

}  // namespace risk::renderers
