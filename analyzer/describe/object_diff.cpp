#include "analyzer/describe/object_diff.h"

#include <map>

#include "analyzer/base/hash.h"
#include "analyzer/diff/sequence.h"
#include "analyzer/redact/shown_objects.h"
#include "analyzer/report/hunks.h"
#include "analyzer/yaml/path.h"
#include "analyzer/yaml/writer.h"

namespace risk {
namespace {

/// One side. A CRD has tens of thousands of lines, so only those that are shown are masked.
class DiffSide {
 public:
  DiffSide(const Object& object, const FieldFilter& filter)
      : root_(filter, object.id),
        tree_(filter.secrets == Secrets::revealed ? root_.show(object.declared) : object.declared),
        layout_(tree_) {}

  /// Lines match only at the same place in the tree, where an item goes by its name.
  std::vector<std::uint64_t> hashes() const {
    std::vector<std::uint64_t> places;
    for (const YamlLayout::Spot& spot : layout_.spots) {
      const std::string_view step = spot.key.empty() ? (*spot.value)["name"].text() : spot.key;
      places.push_back(places.empty() ? 0 : keyed_hash(step, places[spot.parent]));
    }
    std::vector<std::uint64_t> lines;
    for (const YamlLayout::Line& line : layout_.lines) {
      const Node& value = *layout_.spots[line.spot].value;
      const std::uint64_t place = places[line.spot] + (value.is_secret() ? value.hash() : 0);
      lines.push_back(line.number > 0 ? keyed_hash(line.text, place + 1)
                                      : keyed_hash(layout_.spell(line, "k", value), place));
    }
    return lines;
  }

  std::string text(std::size_t index) {
    const YamlLayout::Line& line = layout_.lines[index];
    const YamlLayout::Spot& spot = layout_.spots[line.spot];
    if (line.number == 0) {
      const bool has_lines_below = !spot.value->is_scalar() || is_block_scalar(*spot.value);
      return layout_.spell(line, place(spot.parent).show_key(spot.key),
                           has_lines_below ? *spot.value : shown(line.spot).value);
    }
    const std::vector<std::string_view>& lines = shown(line.spot).lines;
    return line.lead + std::string(lines.empty() ? secret_mask : lines[line.number - 1]);
  }

  bool may_be_context(std::size_t index) {
    const YamlLayout::Line& line = layout_.lines[index];
    return line.number == 0 || shown(line.spot).allows_context;
  }

  std::string placeholder(std::size_t index) const { return layout_.lines[index].lead + "…"; }

  std::string path(std::size_t index) const { return path_of(layout_.lines[index].spot); }

 private:
  struct Shown {
    Node value;
    std::vector<std::string_view> lines;  ///< Empty if a file is masked as a whole.
    bool allows_context = false;
  };

  ShownPlace place(std::size_t at) const {
    if (at == 0) return root_;
    const YamlLayout::Spot& spot = layout_.spots[at];
    const Node& parent = *layout_.spots[spot.parent].value;
    return parent.is_map() ? place(spot.parent).key(spot.key)
                           : place(spot.parent).item(parent, spot.index);
  }

  std::string path_of(std::size_t at) const {
    if (at == 0) return "";
    const YamlLayout::Spot& spot = layout_.spots[at];
    if (layout_.spots[spot.parent].value->is_map())
      return key_path(path_of(spot.parent), place(spot.parent).show_key(spot.key));
    const Node& name = (*spot.value)["name"];
    return name.is_string() ? keyed_item_path(path_of(spot.parent), "name",
                                              place(at).key("name").show(name).text())
                            : index_path(path_of(spot.parent), spot.index);
  }

  const Shown& shown(std::size_t at) {
    const auto [found, is_new] = shown_.try_emplace(at);
    Shown& result = found->second;
    if (!is_new) return result;
    const Node& value = *layout_.spots[at].value;
    const ShownPlace where = place(at);
    result.value = where.show(value);
    if (!is_block_scalar(value)) return result;
    result.lines = split(result.value.text(), '\n');
    if (result.lines.size() < split_lines(value.text()).size()) result.lines.clear();
    result.allows_context = where.allows_context(value, result.value);
    return result;
  }

  ShownPlace root_;
  Node tree_;
  YamlLayout layout_;
  std::map<std::size_t, Shown> shown_;
};

}  // namespace

std::vector<report::Hunk> diff_as_yaml(const Object& before, const Object& after,
                                       const FieldFilter& filter, std::size_t context) {
  DiffSide old_side(before, filter);
  DiffSide new_side(after, filter);
  const std::vector<Edit> edits = align(old_side.hashes(), new_side.hashes());
  std::string signs;
  for (const Edit& edit : edits) signs += edit.sign;

  std::vector<report::Hunk> hunks;
  for (const auto& [first, last] : report::runs_to_show(signs, context)) {
    report::Hunk hunk{.old_line = static_cast<int>(edits[first].old_index + 1),
                      .new_line = static_cast<int>(edits[first].new_index + 1)};
    for (std::size_t at = first; at < last; ++at) {
      const auto& [sign, old_index, new_index] = edits[at];
      DiffSide& side = sign == '-' ? old_side : new_side;
      const std::size_t index = sign == '-' ? old_index : new_index;
      if (sign != ' ' && hunk.path.empty()) hunk.path = side.path(index);
      const bool is_shown =
          sign != ' ' || (old_side.may_be_context(old_index) && new_side.may_be_context(new_index));
      hunk.lines.push_back(sign + (is_shown ? side.text(index) : side.placeholder(index)));
    }
    hunks.push_back(std::move(hunk));
  }
  return hunks;
}

}  // namespace risk
