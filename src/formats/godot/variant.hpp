// The values of Godot's text files, and their syntax. GDScript writes its literals in nearly the same way.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

struct GodotSection;

struct Variant {
  enum class Kind : std::uint8_t {
    nothing,
    word,        ///< a number, true, false, or any other bare word
    text,        ///< a string
    list,        ///< an array
    dictionary,  ///< `items` has each key, and then its value
    call,        ///< such as Vector2(1, 2); `text` is the name
    file,        ///< an external resource; `text` is its res:// path
    resource,    ///< one that lies in the same file
  };

  Kind kind = Kind::nothing;
  std::string text{};
  std::vector<Variant> items{};
  std::string uid{};                       ///< of a file, or empty
  const GodotSection* resource = nullptr;  ///< owned by its file

  [[nodiscard]] bool is_true() const { return kind == Kind::word && text == "true"; }
  /// `otherwise` if it is not a finite number.
  [[nodiscard]] double number(double otherwise = 0) const;
  /// Of a Vector2 or a Vector2i.
  [[nodiscard]] Point point(Point otherwise = {}) const;
  /// Of a packed array of vectors.
  [[nodiscard]] std::vector<Point> points() const;
  /// A dictionary's value, or nothing.
  [[nodiscard]] const Variant& at(std::string_view key) const;
};

using Variants = std::map<std::string, Variant, std::less<>>;

/// A variant of no kind if there is no such name.
const Variant& value_in(const Variants& all, std::string_view name);

/// One [heading] of a file, with the properties under it.
struct GodotSection {
  std::string tag;
  Index line = 0;
  Variants heading{}, properties{};

  [[nodiscard]] const Variant& operator[](std::string_view name) const { return value_in(properties, name); }
  [[nodiscard]] const std::string& type() const { return value_in(heading, "type").text; }
};

/// Reads values from a text, and counts its lines.
class VariantReader {
 public:
  /// Its message does not name the file or the line.
  struct Error {
    std::string sentence;
  };
  /// May replace a call, such as ExtResource(1), with what it stands for.
  using Resolve = std::function<void(Variant& call)>;

  /// The text must outlive this.
  explicit VariantReader(std::string_view text, Resolve resolve = {}) : rest_(text), resolve_(std::move(resolve)) {}

  /// These skip white space and comments first, and throw Error.
  Variant value() { return value(0); }
  /// Takes the character if it comes next.
  bool take(char c);
  /// A word, or a string.
  std::string name();
  /// A property's name, and the = after it.
  std::string key();
  /// The text that has not been read.
  std::string_view rest();

  [[nodiscard]] Index line() const { return line_; }

 private:
  Variant value(int depth);
  Variant word_or_call(int depth);
  std::vector<Variant> items_until(char end, int depth);
  std::string string();
  void append_escape(std::string& text);
  std::string_view advance(std::size_t count);
  [[noreturn]] void fail_here(std::string_view wanted);

  std::string_view rest_;
  Resolve resolve_;
  Index line_ = 1;
};

}  // namespace gridreach::detail
