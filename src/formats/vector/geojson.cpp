#include "formats/vector/geojson.hpp"
#include <nlohmann/json.hpp>
#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/editors/json_document.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

const nlohmann::json& member_of(const nlohmann::json& object, const std::string& name) {
  static const nlohmann::json null;
  return object.is_object() && object.contains(name) ? object[name] : null;
}

std::string string_in(const nlohmann::json& object, const std::string& name) {
  const nlohmann::json& value = member_of(object, name);
  return value.is_string() ? value.get<std::string>() : "";
}

class GeoJsonReader {
 public:
  GeoJsonReader(const Input& input, const std::string& id) : input_(input), id_(id) {}

  void add(const nlohmann::json& given) {
    note_work(256);
    name_ = cat("feature ", layer.features.size() + 1);
    const bool is_feature = string_in(given, "type") == "Feature";
    Feature& feature = layer.features.emplace_back(Feature{name_});
    if (const nlohmann::json& geometry = is_feature ? member_of(given, "geometry") : given; !geometry.is_null())
      feature.shape = shape_text(geometry, 0);
    if (!id_.empty()) feature.id = id_of(given);
  }

  Layer layer{.unnamed = Layer::Unnamed::wgs84};

 private:
  [[noreturn]] void refuse() const { input_.fail(name_ + ": its geometry is not valid GeoJSON"); }

  [[nodiscard]] std::string id_of(const nlohmann::json& feature) const {
    const auto text_of = [](const nlohmann::json& value) {
      return value.is_string() ? value.get<std::string>() : value.dump();
    };
    const nlohmann::json& properties = member_of(feature, "properties");
    if (properties.is_object() && properties.contains(id_) && !properties[id_].is_structured())
      return text_of(properties[id_]);
    std::vector<std::string> names;
    for (const auto& [name, value] : properties.items()) {
      if (lower_case(name) == lower_case(id_) && !value.is_structured()) return text_of(value);
      if (!name.empty()) names.push_back(name);
    }
    if (const nlohmann::json& own = member_of(feature, "id"); id_ == "id" && !own.is_null() && !own.is_structured())
      return text_of(own);
    input_.fail(
        cat(name_, " has no field ", in_quotes(id_), names.empty() ? "" : "; its fields are " + list(names, 20)));
  }

  [[nodiscard]] std::string coordinates_text(const nlohmann::json& part, int depth) const {
    if (!part.is_array() || part.empty() || depth > 4) refuse();
    if (part[0].is_number()) {
      if (part.size() < 2 || !part[1].is_number()) refuse();
      return cat(depth == 0 ? "(" : "", part[0].get<double>(), ' ', part[1].get<double>(), depth == 0 ? ")" : "");
    }
    std::string text;
    for (const nlohmann::json& one : part) text += (text.empty() ? "(" : ", ") + coordinates_text(one, depth + 1);
    return text + ')';
  }

  [[nodiscard]] std::string shape_text(const nlohmann::json& geometry, int depth) const {
    const std::string kind = upper_case(string_in(geometry, "type"));
    const nlohmann::json& parts = member_of(geometry, kind == "GEOMETRYCOLLECTION" ? "geometries" : "coordinates");
    if (kind.empty() || !parts.is_array() || depth > 4) refuse();
    if (parts.empty()) return depth == 0 ? "" : kind + " EMPTY";
    if (kind != "GEOMETRYCOLLECTION") return cat(kind, ' ', coordinates_text(parts, 0));
    std::string text;
    for (const nlohmann::json& one : parts) text += (text.empty() ? kind + " (" : ", ") + shape_text(one, depth + 1);
    return text + ')';
  }

  const Input& input_;
  const std::string& id_;
  std::string name_;
};

// "urn:ogc:def:crs:EPSG::32633" gives "EPSG:32633".
std::string system_named(const std::string& name) {
  const std::string upper = upper_case(name);
  if (upper.ends_with("CRS84")) return "";
  return upper.starts_with("URN:OGC:DEF:CRS:EPSG:") ? "EPSG" + name.substr(name.rfind(':')) : name;
}

}  // namespace

std::optional<Layer> read_geojson(const Input& input, const std::string& text, const std::string& id) {
  const nlohmann::json whole = nlohmann::json::parse(text, nullptr, false);
  if (whole.is_discarded() && text.find(R"("coordinates")") != std::string::npos) parse_json(input, text);  // it throws
  const std::string type = string_in(whole, "type");
  const nlohmann::json& features = member_of(whole, "features");
  const bool is_collection = type == "FeatureCollection" && features.is_array();
  if (!is_collection && type != "Feature" && type != "GeometryCollection" && member_of(whole, "coordinates").is_null())
    return std::nullopt;
  GeoJsonReader reader(input, id);
  if (!is_collection) reader.add(whole);
  for (const nlohmann::json& feature : features) reader.add(feature);
  const nlohmann::json& crs = member_of(whole, "crs");
  const nlohmann::json& code = member_of(member_of(crs, "properties"), "code");
  const std::string name = code.is_number() ? "EPSG:" + code.dump() : string_in(member_of(crs, "properties"), "name");
  if (!crs.is_null() && name.empty())
    input.fail("its crs member does not name a coordinate system; give a name, or remove it");
  reader.layer.system = system_named(name);
  return std::move(reader.layer);
}

}  // namespace gridreach::detail
