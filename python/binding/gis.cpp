// Fills in the interface to GDAL and PROJ from the module gridreach._gis.
#include "formats/gis.hpp"
#include "base/spelling.hpp"
#include "binding.hpp"

namespace gridreach::python {
namespace {

using namespace gridreach::detail;

// Calls `work` with the GIL and the module.
template <class Work>
auto with_gis_module(const Work& work) {
  const nb::gil_scoped_acquire with_gil;
  try {
    return work(nb::module_::import_("gridreach._gis"));
  } catch (const nb::python_error& error) {
    if (!error.matches(nb::module_::import_("gridreach._errors").attr("InputError"))) throw;
    throw InputError(nb::str(error.value()).c_str());
  }
}

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

std::string text_in(nb::handle bytes) {
  const auto held = nb::cast<nb::bytes>(bytes);
  return {held.c_str(), held.size()};
}

std::vector<std::string> texts_in(nb::handle list) {
  std::vector<std::string> texts;
  for (const nb::handle one : list) texts.push_back(text_in(one));
  return texts;
}

template <class T>
std::vector<T> numbers_in(nb::handle bytes) {
  const auto held = nb::cast<nb::bytes>(bytes);
  std::vector<T> numbers(held.size() / sizeof(T));
  std::copy_n(held.c_str(), numbers.size() * sizeof(T), reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

// A Python object that is closed and released with the GIL.
class HeldObject {
 public:
  explicit HeldObject(nb::object object) : object_(std::move(object)) {}
  HeldObject(const HeldObject&) = delete;
  HeldObject& operator=(const HeldObject&) = delete;
  ~HeldObject() {
    const nb::gil_scoped_acquire with_gil;
    const nb::error_scope keeps_other_errors;
    Py_XDECREF(PyObject_CallMethod(object_.ptr(), "close", nullptr));
    PyErr_Clear();
    object_.reset();
  }

  [[nodiscard]] nb::object operator[](const char* name) const { return object_.attr(name); }

 private:
  nb::object object_;
};

class PythonBand : public GdalBand {
 public:
  explicit PythonBand(nb::object band) : band_(std::move(band)) {
    const nb::object given = band_["facts"];
    const auto take = [&]<class T>(const char* name, T& member) { member = nb::cast<T>(given[name]); };
    take("rows", facts.rows);
    take("cols", facts.cols);
    take("block_rows", facts.block_rows);
    take("type", facts.type);
    take("scale", facts.scale);
    take("offset", facts.offset);
    take("has_colour_table", facts.has_colour_table);
    take("needs_warping", facts.needs_warping);
    take("transform", facts.transform);
    take("system", facts.system);
    facts.files = texts_in(given["files"]);
    facts.png = text_in(given["png"]);
  }

  Window read(Index first_row, Index rows) override {
    return with_gis_module([&](nb::handle /*gis*/) {
      const nb::object both = band_["read"](first_row, rows);
      return Window{text_in(both[0]), text_in(both[1])};
    });
  }

 private:
  HeldObject band_;
};

class PythonPackage : public GeoPackage {
 public:
  explicit PythonPackage(nb::object package) : package_(std::move(package)) {}

  void add(const Table& rows) override {
    with_gis_module([&](nb::handle /*gis*/) { package_["add"](to_dict(rows)); });
  }
  std::filesystem::path finish() override {
    return with_gis_module([&](nb::handle /*gis*/) { return nb::cast<std::filesystem::path>(package_["finish"]()); });
  }

 private:
  HeldObject package_;
};

class PythonGis final : public Gis {
 public:
  [[nodiscard]] std::unique_ptr<GdalBand> open_band(const std::string& name, int band) const override {
    return with_gis_module([&](nb::handle gis) -> std::unique_ptr<GdalBand> {
      const nb::object found = gis.attr("open_band")(bytes_of(name), band);
      return found.is_none() ? nullptr : std::make_unique<PythonBand>(found);
    });
  }

  [[nodiscard]] std::optional<Layer> read_layer(const std::string& name, const std::string& id) const override {
    return with_gis_module([&](nb::handle gis) {
      const nb::object found = gis.attr("read_layer")(bytes_of(name), to_str(id));
      return found.is_none() ? std::nullopt : std::optional(to_layer(found));
    });
  }

  [[nodiscard]] std::vector<Cover> cover(const std::vector<std::string>& shapes, const std::string& from,
                                         const std::string& to, const Georeference& grid, Pos shape) const override {
    return with_gis_module([&](nb::handle gis) {
      std::vector<Cover> covers;
      for (const nb::handle one : gis.attr("cover")(to_python(shapes), to_str(from), to_str(to), grid.transform, shape,
                                                    grid.unit == "degree")) {
        Cover& cover = covers.emplace_back(Cover{{}, numbers_in<Point>(one[1])});
        for (const auto [row, first, end] : numbers_in<std::array<Index, 3>>(one[0])) {
          for (Index col = first; col < end; col += INT16_MAX)
            cover.cells.push_back({{row, col}, 1, static_cast<std::int16_t>(std::min<Index>(end - col, INT16_MAX))});
        }
      }
      return covers;
    });
  }

  void transform(std::span<Point> points, const std::string& from, const std::string& to) const override {
    with_gis_module([&](nb::handle gis) {
      const nb::object moved =
          gis.attr("transform")(nb::bytes(points.data(), points.size_bytes()), to_str(from), to_str(to));
      std::ranges::copy(numbers_in<Point>(moved), points.begin());
    });
  }

  [[nodiscard]] std::string system_of_raster(const std::map<std::string, std::string>& files) const override {
    return with_gis_module([&](nb::handle gis) {
      nb::dict contents;
      for (const auto& [name, content] : files) contents[name.c_str()] = bytes_of(content);
      return nb::cast<std::string>(gis.attr("system_of_raster")(contents));
    });
  }

  [[nodiscard]] std::unique_ptr<GeoPackage> begin_package(const std::filesystem::path& target,
                                                          const std::optional<std::string>& system) const override {
    return with_gis_module([&](nb::handle gis) -> std::unique_ptr<GeoPackage> {
      return std::make_unique<PythonPackage>(gis.attr("Package")(target, to_python(system)));
    });
  }
};

const Gis* find_python_gis() {
  static const PythonGis gis;
  return with_gis_module([](nb::handle module) { return nb::cast<bool>(module.attr("is_installed")()); }) ? &gis
                                                                                                          : nullptr;
}

}  // namespace

Layer to_layer(nb::handle given) {
  Layer layer{.system = nb::cast<std::string>(given.attr("system")), .files = texts_in(given.attr("files"))};
  const nb::object ids = given.attr("ids");
  for (const nb::handle shape : given.attr("shapes")) {
    const std::size_t index = layer.features.size();
    Feature& feature = layer.features.emplace_back(Feature{"feature " + std::to_string(index + 1)});
    feature.shape = nb::cast<std::string>(shape);
    if (!ids.is_none()) feature.id = nb::cast<std::string>(ids[index]);
  }
  if (nb::cast<bool>(given.attr("is_wgs84_by_default"))) layer.unnamed = Layer::Unnamed::wgs84;
  return layer;
}

void bind_gis(nb::module_& module) {
  use_gis(find_python_gis);
  module.def("option", [](const std::string& name) { return option(name); });
}

}  // namespace gridreach::python
