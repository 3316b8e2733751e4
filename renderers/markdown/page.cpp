#include "renderers/markdown/page.h"

#include <algorithm>

#include "analyzer/base/text.h"

namespace risk::renderers {
namespace {

constexpr std::string_view shortened =
    "\n*Shortened to fit. The JSON and HTML reports have everything.*\n";

struct Part {
  Section section;
  std::size_t dropped = 0;
};

std::string dropped_line(std::size_t count) {
  return count == 0 ? "" : say("\n*… {} not shown.*\n", count);
}

std::string write(const std::string& heading, const std::vector<Part>& parts) {
  std::string page = heading;
  for (const Part& part : parts) {
    page += "\n" + part.section.opening;
    for (const Item& item : part.section.items) page += item.text;
    page += dropped_line(part.dropped) + part.section.closing;
  }
  return page;
}

/// Diffs go from the largest, which keeps the most of them; all else goes from the end.
void abridge(Section& section, std::ptrdiff_t& excess) {
  std::vector<Item*> order;
  for (auto item = section.items.rbegin(); item != section.items.rend(); ++item) {
    if (!item->brief.empty() && item->brief.size() < item->text.size()) order.push_back(&*item);
  }
  if (section.worth == Worth::changes) {
    std::stable_sort(order.begin(), order.end(),
                     [](const Item* a, const Item* b) { return a->text.size() > b->text.size(); });
  }
  for (Item* item : order) {
    if (excess <= 0) return;
    excess -= std::ssize(item->text) - std::ssize(item->brief);
    item->text = item->brief;
  }
}

void drop(Part& part, std::ptrdiff_t& excess) {
  std::vector<Item>& items = part.section.items;
  while (excess > 0 && !items.empty()) {
    excess -= std::ssize(items.back().text) + std::ssize(dropped_line(part.dropped));
    excess += std::ssize(dropped_line(++part.dropped));
    items.pop_back();
  }
}

}  // namespace

std::string fit_page(const std::string& heading, std::vector<Section> sections,
                     std::size_t max_bytes) {
  std::vector<Part> parts;
  for (Section& section : sections) {
    if (!section.items.empty()) parts.push_back({.section = std::move(section)});
  }
  std::string page = write(heading, parts);
  if (max_bytes == 0 || page.size() <= max_bytes) return page;

  auto excess = static_cast<std::ptrdiff_t>(page.size() + shortened.size() - max_bytes);
  for (const Worth worth :
       {Worth::changes, Worth::background, Worth::notes, Worth::caveats, Worth::findings}) {
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      if (part->section.worth == worth) abridge(part->section, excess);
    }
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      if (part->section.worth == worth) drop(*part, excess);
    }
  }
  if (excess <= 0) return write(heading, parts) + std::string(shortened);
  const std::string verdict = heading.substr(0, heading.find('\n') + 1);
  return verdict.size() <= max_bytes ? verdict : "";
}

}  // namespace risk::renderers
