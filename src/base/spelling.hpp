// Library messages mention options and functions, and each front end spells them in its own way: `--from` on the
// command line is `sources=` in Python.
#pragma once

#include <string>
#include <string_view>

namespace gridreach::detail {

/// `name` is the member of the C++ options, such as "sources". `value`, if any, is one to suggest, such as "gain".
std::string option(std::string_view name, std::string_view value = {});

/// `name` is the C++ function, such as "draft_legend". `file`, if any, is the one to call it on.
std::string call(std::string_view name, std::string_view file = {});

struct Spelling {
  std::string (*option)(std::string_view name, std::string_view value);
  std::string (*call)(std::string_view name, std::string_view file);
};

/// A front end calls this before any work. Each front end links its own copy of the library, which uses the C++
/// spelling by default.
void use_spelling(Spelling spelling);

}  // namespace gridreach::detail
