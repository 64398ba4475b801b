#include "cli/spelling.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace gridreach::cli {
namespace {

using detail::cat;

std::string flag_of(std::string_view name) {
  if (name == "sources" || name == "start") return "--from";
  if (name == "sources_file") return "--sources";
  std::string flag = name == "outputs" ? "-o" : cat("--", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string spell_option(std::string_view name, std::string_view value) {
  return cat(flag_of(name), value.empty() ? "" : " ",
             value.starts_with('>') ? cat('\'', value, '\'') : std::string(value));
}

std::string spell_call(std::string_view name, std::string_view file) {
  const bool drafts = name == "draft_legend";
  const std::string on_file = file.empty() ? "" : cat(' ', file, drafts ? " > legend.toml" : "");
  return cat("'gridreach ", drafts ? "legend" : name, on_file, '\'');
}

}  // namespace

const detail::Spelling as_flags{.option = spell_option, .call = spell_call};

}  // namespace gridreach::cli
