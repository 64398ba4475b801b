#include "formats/editors/editor_file.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/editors/json_document.hpp"

namespace gridreach::detail {
namespace {

std::string_view after_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

Scene read_either_editor(const Input& input, const std::string& text) {
  const Json root = after_space(text).starts_with('<') ? tiled_xml_to_json(input, text) : parse_json(input, text);
  if (root.contains("jsonVersion") || root.contains("defs")) return read_ldtk(input, root);
  if (root.contains("layerInstances"))
    input.fail("this is one level of an LDtk project; name the .ldtk file, with " + option("level"));
  if (text_in(root, "type") == "world" || root.contains("maps") || root.contains("patterns"))
    return read_tiled_world(input, root);
  if (text_in(root, "type") != "map" && !root.contains("orientation"))
    input.fail("this is neither a Tiled map nor an LDtk project; name the map's own file");
  return read_tiled(input, root);
}

}  // namespace

bool looks_like_editor_file(const Source& source) {
  const std::string_view text = after_space(source.text);
  const std::string extension = source.input.extension();
  const bool has_comment = text.starts_with("//") || text.starts_with("/*");  // which the parser will refuse
  if (has_comment && (extension == ".tmj" || extension == ".ldtk" || extension == ".world")) return true;
  if (text.starts_with('{')) return after_space(text.substr(1)).starts_with('"');
  return text.starts_with("<?xml") || text.starts_with("<map") || text.starts_with("<!") ||
         text.starts_with("<tileset");
}

Scene read_editor_file(const Source& source, Shade /*shade*/) {
  refuse_options_for_numbers(source);
  Scene scene = read_either_editor(source.input, source.text);
  scene.is_from_editor = true;
  return scene;
}

Map refuse_editor_file(const Source& source) {
  read_either_editor(source.input, source.text);
  refuse_without_legend(source.input);
}

void refuse_without_legend(const Input& input) {
  input.fail(cat("an editor's file needs a legend to say what its tiles and objects mean; draft one with ",
                 call("draft_legend", input.path().empty() ? "FILE" : input.name()), ", and give it with ",
                 option("legend")));
}

}  // namespace gridreach::detail
