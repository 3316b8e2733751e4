#include "analyzer/redact/shapes.h"

#include <re2/re2.h>

#include <algorithm>
#include <bitset>
#include <cctype>
#include <memory>
#include <mutex>

#include "analyzer/base/base64.h"
#include "analyzer/base/text.h"
#include "analyzer/redact/place.h"
#include "analyzer/redact/randomness.h"

namespace risk {
namespace {

/// The pairs of neighbouring letters in a text, hashed. One look rules out most clues.
class LetterPairs {
 public:
  explicit LetterPairs(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); ++at) pairs_[hash_of(text[at - 1], text[at])] = true;
  }

  bool may_spell(std::string_view word) const {
    for (std::size_t at = 1; at < word.size(); ++at) {
      if (!pairs_[hash_of(word[at - 1], word[at])]) return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t size = 4096;
  static std::size_t hash_of(unsigned char first, unsigned char second) {
    return (std::size_t{first} * 67 + second) % size;
  }

  std::bitset<size> pairs_;
};

/// Compiled when its clue is first seen, which for most patterns is never.
class LazyShape {
 public:
  explicit LazyShape(const Shape& shape) : shape_(shape), clues_(split(trim(shape.clues), ' ')) {}

  void find(std::string_view text, std::string_view lowered, const LetterPairs& pairs,
            Spans& found) {
    const auto is_there = [&](auto clue) {
      return pairs.may_spell(clue) && contains(lowered, clue);
    };
    if (std::ranges::none_of(clues_, is_there)) return;
    std::call_once(compiled_, [&] {
      const std::string pattern = replace_all(shape_.pattern, "<args>", R"((?:[^;&|\n]|\\\n)*?)");
      expression_ = std::make_unique<RE2>(
          replace_all(pattern, "<word>", R"(("[^"\n]*"|'[^'\n]*'|[^\s;&|"'-][^\s;&|"']*))"),
          RE2::Latin1);
    });
    std::array<re2::StringPiece, 2> groups;
    for (std::size_t at = 0;
         expression_->Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), 2);) {
      std::string_view value(groups[1].data(), groups[1].size());
      at = static_cast<std::size_t>(value.data() - text.data()) + value.size();
      if (value.size() > 1 && contains("\"'", value.substr(0, 1)) && value.back() == value.front())
        value = value.substr(1, value.size() - 2);
      if (!text.substr(at).starts_with("@sha256:") && is_credential(value, shape_.suspicion))
        found.push_back(value);
    }
  }

 private:
  const Shape& shape_;
  std::vector<std::string_view> clues_;
  std::once_flag compiled_;
  std::unique_ptr<RE2> expression_;
};

/// From `-----BEGIN` to the end of its `-----END` line, or of the text.
Spans pem_blocks(std::string_view text) {
  Spans blocks;
  for (std::size_t at = text.find("-----BEGIN"); at != std::string_view::npos;) {
    const std::size_t last_line = std::min(text.find("-----END", at), text.size());
    const std::size_t end = std::min(text.find("-----", last_line + 5), text.size());
    blocks.push_back(text.substr(at, end + 5 - at));
    at = text.find("-----BEGIN", end);
  }
  return blocks;
}

bool is_private(std::string_view block) { return contains(block, "PRIVATE KEY"); }

bool is_encoded_certificate(std::string_view word) {
  if (!word.starts_with("LS0tLS1CRUdJTi")) return false;  // "-----BEGIN"
  const std::optional<std::string> bytes = decode_base64(word);
  return bytes && !is_private(*bytes);
}

void add_random_words(std::string_view text, Spans& found) {
  const auto in_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("+/_-", {&c, 1});
  };
  for (std::size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
    for (end = start; end < text.size() && in_word(text[end]);) ++end;
    const bool is_padded = end > start && (end - start) % 4 > 1 &&
                           text.substr(end).starts_with((end - start) % 4 == 2 ? "==" : "=");
    if (is_padded && (end + 1 == text.size() || !in_word(text[end + 1])))
      end += 4 - (end - start) % 4;
    const std::string_view word = text.substr(start, end - start);
    const std::string_view before = text.substr(0, start);
    if (word.size() < 16 || before.ends_with("SHA256:") || before.ends_with("base64,") ||
        is_encoded_certificate(word))
      continue;
    // After a dot it is the rest of a host and then a path, of which only a segment is secret.
    const bool is_path = before.ends_with('.') || before.ends_with(':') || word.starts_with('/');
    if (looks_random(word) && (!is_path || is_padded)) {
      found.push_back(word);
    } else if (contains(word, "/") || is_path) {
      if (word.starts_with("sha") || word.starts_with("AAAA") || word.starts_with("MI")) continue;
      std::ranges::copy_if(split(word, '/'), std::back_inserter(found), looks_random);
    }
  }
}

}  // namespace

Spans find_shapes(std::string_view text) {
  static const auto shapes = [] {
    std::vector<std::unique_ptr<LazyShape>> all;
    for (const Shape& shape : credential_shapes())
      all.push_back(std::make_unique<LazyShape>(shape));
    return all;
  }();
  Spans found;
  const std::string lowered = lower(text);
  const LetterPairs pairs(lowered);
  for (const auto& shape : shapes) shape->find(text, lowered, pairs, found);
  std::ranges::copy_if(pem_blocks(text), std::back_inserter(found), is_private);
  return found;
}

Spans find_random_words(std::string_view text) {
  Spans found;
  std::size_t done = 0;
  for (const std::string_view block : pem_blocks(text)) {
    if (!contains(block, "-----END")) break;
    const auto start = static_cast<std::size_t>(block.data() - text.data());
    add_random_words(text.substr(done, start - done), found);
    done = start + block.size();
  }
  add_random_words(text.substr(done), found);
  return found;
}

}  // namespace risk
