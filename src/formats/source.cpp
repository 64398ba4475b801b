#include "formats/source.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"

namespace gridreach::detail {

void refuse_options_for_numbers(const Source& source) {
  if (source.options.open.empty() && source.options.band == 0) return;
  throw UsageError(cat(source.input.name(), ": ", option(source.options.open.empty() ? "band" : "open"),
                       " is for a grid of numbers, and this is none; leave it out"));
}

}  // namespace gridreach::detail
