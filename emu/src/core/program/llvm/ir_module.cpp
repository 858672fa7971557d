#include <bitoracle/faults.hpp>

#include <set>

#include "program/llvm/text.hpp"
#include "text/text.hpp"

namespace bitoracle::program {
namespace {

constexpr unsigned longest_chain = 64;  // of metadata nodes that name each other

std::string_view attached_node(std::string_view line) {
  const std::size_t at = line.rfind("!dbg ");
  line = at == std::string_view::npos ? "" : line.substr(at + 5);
  return line.substr(0, line.find_first_of(", \n"));
}

}  // namespace

IrModule::IrModule(std::string_view code)
    : is_cpp(code.find("DICompileUnit(language: DW_LANG_C_plus_plus") != std::string_view::npos),
      has_strict_aliasing(code.find("!tbaa !") != std::string_view::npos) {
  std::vector<std::string_view>* body = nullptr;
  while (!code.empty()) {
    const std::string_view line = code.substr(0, code.find('\n'));
    code.remove_prefix(std::min(line.size() + 1, code.size()));
    IrCursor cursor(*this, line);
    std::string_view word = cursor.token();
    if (line.starts_with("define ")) {
      while (!word.empty() && !word.starts_with('@')) word = cursor.token();
      body = &(functions[word] = {line});
    } else if (line == "}") {
      body = nullptr;
    } else if (body == nullptr) {
      if (cursor.take("=")) definitions[word] = trim(line.substr(line.find('=', word.size()) + 1));
    } else if (word.starts_with("#dbg") || line.find("@llvm.dbg.") != std::string_view::npos ||
               word.empty()) {
      if (!variable_declared_by(line).empty()) body->push_back(line);
    } else if (line.starts_with("    ") || word == "]") {  // a switch or an invoke goes on
      body->back() = {body->back().data(), line.data() + line.size()};
    } else {
      body->push_back(line);
    }
  }
}

std::string_view IrModule::field(std::string_view node, std::string_view name) const {
  const auto found = definitions.find(node);
  IrCursor cursor(*this, found == definitions.end() ? "" : found->second);
  for (std::string_view word = cursor.token(); !word.empty(); word = cursor.token()) {
    if (word == name && cursor.take(":")) return cursor.token();
  }
  return {};
}

std::string_view IrModule::variable_declared_by(std::string_view line) const {
  if (line.find("dbg.declare(") == std::string_view::npos &&
      line.find("#dbg_declare(") == std::string_view::npos)
    return {};
  IrCursor cursor(*this, line.substr(0, line.find(',')));
  std::string_view address;
  while (!cursor.peek().empty()) address = cursor.token();
  return address;
}

bool IrModule::begins_life(std::string_view declaration) const {
  const std::string_view address = variable_declared_by(declaration);
  IrCursor cursor(*this, declaration.substr(declaration.find(',') + 1));
  cursor.take("metadata");
  const std::string_view variable = cursor.token();
  const std::string_view name = field(variable, "name");
  // A parameter has been stored by now, and a structured binding names a part of another variable.
  return field(variable, "arg").empty() && name.size() > 2 &&
         address.starts_with("%" + std::string(name.substr(1, name.size() - 2)));
}

std::string IrModule::place_of(std::string_view instruction) const {
  std::string_view location = attached_node(instruction);
  // An intrinsic is inlined, and the line that called it says more.
  for (unsigned step = 0; step < longest_chain && !field(location, "inlinedAt").empty(); ++step)
    location = field(location, "inlinedAt");
  const std::string_view scope =
      field(location, "file").empty() ? field(location, "scope") : location;
  std::string_view file = field(field(scope, "file"), "filename");
  if (file.size() < 2 || field(location, "line") == "0") return {};
  file = file.substr(1, file.size() - 2);
  return printable(file.substr(file.rfind('/') + 1)) + ":" + std::string(field(location, "line"));
}

std::vector<std::string_view> IrModule::scopes_of(std::string_view instruction) const {
  std::vector<std::string_view> scopes;
  for (std::string_view scope = field(attached_node(instruction), "scope");
       !scope.empty() && field(scope, "name").empty() && scopes.size() < longest_chain;
       scope = field(scope, "scope"))
    scopes.push_back(scope);
  return scopes;
}

std::string_view IrModule::source_name_of(std::string_view function) const {
  return field(attached_node(functions.at(function)[0]), "name");
}

std::vector<bool> IrModule::signs_of(std::string_view function) const {
  const auto list =
      definitions.find(field(field(attached_node(functions.at(function)[0]), "type"), "types"));
  std::vector<bool> signs;
  IrCursor cursor(*this, list == definitions.end() ? "" : list->second);
  for (std::string_view type = cursor.token(); !type.empty(); type = cursor.token()) {
    if (type != "null" && (type.size() < 2 || type[0] != '!')) continue;
    for (unsigned step = 0; step < longest_chain && !field(type, "baseType").empty(); ++step)
      type = field(type, "baseType");
    signs.push_back(field(type, "encoding").starts_with("DW_ATE_signed"));
  }
  return signs;
}

// A tag is !{base type, access type, offset}, and a type starts with its name.
std::string_view IrModule::type_of_access(std::string_view tag) const {
  const auto item = [&](std::string_view node, std::string_view before) {
    const auto found = definitions.find(node);
    std::string_view text = found == definitions.end() ? "" : found->second;
    text.remove_prefix(std::min(text.find(before), text.size()));
    remove_prefix(text, before);
    return text.substr(0, text.find_first_of(",\""));
  };
  const std::string_view name = item(item(tag, ", "), "!\"");
  // Newer compilers tell pointers apart, and a pointer is never read as an integer here.
  const bool is_pointer =
      name.ends_with(" pointer") || (name.starts_with('p') && name.find_first_of("123456789") == 1);
  return name == "omnipotent char" || is_pointer ? "" : name;
}

bool IrModule::is_only_read(std::string_view global) const {
  const auto mentions = [&](std::string_view text, const std::set<std::string_view>& names) {
    IrCursor cursor(*this, text);
    for (std::string_view word = cursor.token(); !word.empty(); word = cursor.token()) {
      if (names.contains(word)) return true;
    }
    return false;
  };
  if (!definitions.at(global).starts_with("internal ")) return false;
  for (const auto& [name, text] : definitions) {
    if (name.starts_with('@') && mentions(text, {global})) return false;
  }
  for (const auto& [name, lines] : functions) {
    std::set<std::string_view> addresses{global};
    for (const std::string_view line : lines) {
      if (!mentions(line, addresses)) continue;
      IrCursor cursor(*this, line);
      const std::string_view result = cursor.token();
      const std::string_view opcode = cursor.take("=") ? cursor.token() : "";
      if (opcode != "load" && opcode != "getelementptr") return false;
      if (opcode != "load") addresses.insert(result);
    }
  }
  return true;
}

}  // namespace bitoracle::program
