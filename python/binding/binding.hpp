// What the parts of the extension share. The extension only converts: names, checks of Python types and docstrings
// are in the package's Python files.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <optional>

#include "formats/raster/array.hpp"
#include "gridreach/files.hpp"
#include "jobs/job.hpp"
#include "map/origin.hpp"

namespace nanobind::detail {
template <>
struct type_caster<gridreach::Pos> {
  using Pair = std::pair<gridreach::Index, gridreach::Index>;
  NB_TYPE_CASTER(gridreach::Pos, const_name("tuple[int, int]"))
  template <class Flags>
  bool from_python(handle source, Flags /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    Pair pair;
    if (!try_cast(source, pair)) return false;
    value = {pair.first, pair.second};
    return true;
  }
  static handle from_cpp(gridreach::Pos at, rv_policy policy, cleanup_list* cleanup) noexcept {
    return make_caster<Pair>::from_cpp(Pair(at.row, at.col), policy, cleanup);
  }
};
}  // namespace nanobind::detail

namespace gridreach::python {

namespace nb = nanobind;

/// Runs `work` without the GIL. Ctrl-C cancels it, its warnings go to the `warnings` module, and its progress to
/// gridreach._progress.
void run_released(const std::function<void()>& work);

template <class Work>
auto released(const Work& work) {
  std::optional<decltype(work())> result;
  run_released([&] { result.emplace(work()); });
  return std::move(*result);
}

/// A Python integer of any kind, or TypeError that names the option.
template <class Integer>
Integer whole(const char* name, nb::handle value) {
  if (Integer number = 0; PyLong_CheckExact(value.ptr()) && nb::try_cast(value, number)) return number;
  const nb::object check = nb::module_::import_("gridreach._convert").attr("whole");
  return nb::cast<Integer>(check(name, value, 8 * sizeof(Integer) - 1));
}

/// Text that may hold bytes that are not UTF-8, such as a file's name.
nb::str to_str(std::string_view text);

/// A NumPy array's memory, held for as long as this lives.
class HeldArray {
 public:
  explicit HeldArray(nb::handle array);
  ~HeldArray() { PyBuffer_Release(&buffer_); }
  HeldArray(const HeldArray&) = delete;
  HeldArray& operator=(const HeldArray&) = delete;
  [[nodiscard]] const detail::ArrayView& view() const { return view_; }

 private:
  Py_buffer buffer_{};
  detail::ArrayView view_{};
};

using Positions = nb::ndarray<const std::int64_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
std::vector<Pos> to_cells(const Positions& positions);

/// Shares the grid's memory; None for a grid that was left out.
nb::object to_numpy(const Grid& grid);

/// A copy of a native map, which is safe to use without the GIL, or a map made from a NumPy array, in `released`.
/// An array is read as a mask, so the questions about costs are given a map.
class MapArgument {
 public:
  explicit MapArgument(nb::handle map_or_array);
  [[nodiscard]] Map get(int threads) const;

 private:
  std::optional<Map> map_;
  std::optional<HeldArray> array_;
};

/// A transform in GDAL's order, and a coordinate system.
using Placement = std::optional<std::pair<std::array<double, 6>, std::string>>;
std::optional<detail::Georeference> georeference_of(const Placement& placement);

/// Each column as an array of one column, or as a list of texts.
nb::dict to_dict(const Table& table);

/// From options by name, as the package's functions have checked them.
detail::Job job_of(const nb::dict& options);
Wrap wrap_of(const std::optional<std::string>& word);
inline Score score_of(bool by_gain) { return by_gain ? Score::gain : Score::joined; }

/// Makes the library's messages name options as keywords.
void spell_as_python();

void bind_map(nb::module_& module);
void bind_map_state(nb::class_<Map>& map);
void bind_answers(nb::module_& module);
void bind_questions(nb::module_& module);
void bind_chunks(nb::module_& module);

}  // namespace gridreach::python
