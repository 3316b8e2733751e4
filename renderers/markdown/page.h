#pragma once

#include <string>
#include <vector>

namespace risk::renderers {

/// The order in which parts give way when the page is too long.
enum class Worth { changes, background, notes, caveats, findings };

struct Item {
  std::string text;
  std::string brief;  ///< A shorter form, if it has one.
};

/// Left out whole if it has no items.
struct Section {
  Worth worth = Worth::background;
  std::string opening;
  std::vector<Item> items;
  std::string closing;
};

/// The heading and then the sections, within `max_bytes` unless that is 0. It cuts only between
/// items, so the markup stays whole, and it says what it left out.
std::string fit_page(const std::string& heading, std::vector<Section> sections,
                     std::size_t max_bytes);

}  // namespace risk::renderers
