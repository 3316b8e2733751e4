#include "analyzer/cel/lexer.h"

#include <charconv>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/cel/syntax.h"

namespace risk::cel {
namespace {

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  Token next() {
    skip_blanks();
    const std::size_t start = at_;
    Token token = read();
    token.text = source_.substr(start, at_ - start);
    return token;
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  bool take(std::string_view text) {
    const bool found = source_.substr(at_).starts_with(text);
    if (found) at_ += text.size();
    return found;
  }
  template <typename Test>
  std::string_view take_while(Test test) {
    const std::size_t start = at_;
    while (at_ < source_.size() && test(source_[at_])) ++at_;
    return source_.substr(start, at_ - start);
  }

  void skip_blanks() {
    for (;;) {
      take_while(
          [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f'; });
      if (!take("//")) return;
      take_while([](char c) { return c != '\n'; });
    }
  }

  Token read() {
    if (at_ == source_.size()) return {};
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    const std::string_view word =
        take_while([](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
    if ((peek() == '"' || peek() == '\'') && is_one_of(lower(word), {"", "r", "b", "br"}))
      return quoted(lower(word));
    if (!word.empty()) return {Token::Is::word};
    if (take("`")) {
      take_while([](char c) { return c != '`'; });
      if (!take("`")) throw Invalid("syntax error: a backquote is not closed");
      return {Token::Is::backquoted};
    }
    for (const std::string_view pair : {"&&", "||", "==", "!=", "<=", ">="}) {
      if (take(pair)) return {Token::Is::symbol};
    }
    at_ += first_character_size(source_.substr(at_));
    return {Token::Is::symbol};
  }

  Token number() {
    const std::size_t start = at_;
    if (is_hex_digit(peek(2)) && take("0x")) return whole_number(take_while(is_hex_digit), 16);
    const std::string_view digits = take_while(is_digit);
    if (is_digit(peek(1)) && take(".")) take_while(is_digit);
    const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      take_while(is_digit);
    }
    if (at_ == start + digits.size()) return whole_number(digits, 10);
    const Value real = parse_real(source_.substr(start, at_ - start));
    if (real.is_failure()) throw Invalid("syntax error: a double is out of range");
    return {.is = Token::Is::literal, .value = real};
  }

  Token whole_number(std::string_view digits, int base) {
    std::uint64_t number = 0;
    if (std::from_chars(digits.begin(), digits.end(), number, base).ec != std::errc())
      throw Invalid("syntax error: an integer is out of range");
    const bool is_unsigned = take("u") || take("U");
    return {.is = is_unsigned ? Token::Is::literal : Token::Is::integer,
            .value = Value::unsigned_integer(number)};
  }

  Token quoted(const std::string& prefix) {
    const bool is_bytes = prefix.starts_with('b');
    const std::string quote(peek() == peek(1) && peek() == peek(2) ? 3 : 1, peek());
    at_ += quote.size();
    std::string text;
    while (!take(quote)) {
      if (at_ == source_.size() || (quote.size() == 1 && (peek() == '\n' || peek() == '\r')))
        throw Invalid("syntax error: a string is not closed");
      if (take("\r\n") || take("\r")) {
        text += '\n';
      } else if (!prefix.ends_with('r') && take("\\")) {
        text += escape(is_bytes);
      } else {
        text += source_[at_++];
      }
    }
    return {.is = Token::Is::literal, .value = is_bytes ? Value::bytes(text) : Value::string(text)};
  }

  std::string escape(bool in_bytes) {
    constexpr std::string_view letters = "abfnrtv\\?\"'`";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\?\"'`";
    if (const std::size_t index = letters.find(peek()); index != std::string_view::npos) {
      ++at_;
      return {meanings[index]};
    }
    const bool is_octal = peek() >= '0' && peek() <= '3';
    std::size_t size = is_octal ? 3 : take("x") || take("X") ? 2 : 0;
    if (size == 0 && !in_bytes) size = take("u") ? 4 : take("U") ? 8 : 0;
    const std::string_view digits = source_.substr(at_, size);
    std::uint32_t code = 0;
    const char* end = std::from_chars(digits.begin(), digits.end(), code, is_octal ? 8 : 16).ptr;
    std::string text = in_bytes ? std::string(1, static_cast<char>(code)) : encode_character(code);
    if (size == 0 || digits.size() != size || end != digits.end() || text.empty())
      throw Invalid("syntax error: a string has an invalid escape");
    at_ += size;
    return text;
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  Lexer lexer(source);
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().is != Token::Is::end) tokens.push_back(lexer.next());
  return tokens;
}

}  // namespace risk::cel
