// Reading the text of clang's IR, with typed pointers or opaque ones. It keeps views of the text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle::program {

struct IrType {
  enum class Kind { integer, pointer, array, structure, other } kind = Kind::other;
  std::string_view text{};
  unsigned width = 0;  // of an integer or a pointer
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  std::vector<IrType> members{};  // for an array, one
  std::vector<std::uint64_t> offsets{};

  // Throws InputError for anything but a pointer or an integer of up to 64 bits.
  unsigned scalar_width() const;
};

struct IrModule {
  explicit IrModule(std::string_view code);

  // Of a node such as "!7", the value of "line:".
  std::string_view field(std::string_view node, std::string_view name) const;
  std::string place_of(std::string_view instruction) const;  // "bits.c:12", or empty

  // The blocks in braces that it stands in, from the innermost on.
  std::vector<std::string_view> scopes_of(std::string_view instruction) const;

  // The address in a note of the debug information on a declaration; empty for any other line.
  std::string_view variable_declared_by(std::string_view line) const;
  // Whether that variable has no value yet, even if a loop has been here before.
  bool begins_life(std::string_view declaration) const;

  std::string_view source_name_of(std::string_view function) const;  // in quotation marks

  // Of the result, and then of each parameter. Empty if the debug information lacks them.
  std::vector<bool> signs_of(std::string_view function) const;

  // The type of a load or a store, from what follows its "!tbaa". Empty if it may alias any.
  std::string_view type_of_access(std::string_view tag) const;

  // Whether no code can change a global variable.
  bool is_only_read(std::string_view global) const;

  bool is_cpp = false;
  bool has_strict_aliasing = false;
  // By name with its sigil, what follows the equals sign: types, globals and metadata.
  std::map<std::string_view, std::string_view> definitions;
  // The line with "define", and then each label and instruction.
  std::map<std::string_view, std::vector<std::string_view>> functions;
};

// Its methods throw InputError where the text is not as they expect.
class IrCursor {
 public:
  IrCursor(const IrModule& module, std::string_view text) : module_(module), rest_(text) {}

  std::string_view peek() const { return IrCursor(*this).token(); }
  // A word, a name with its sigil, a string or one mark. Empty at the end.
  std::string_view token();
  bool take(std::string_view wanted);
  bool skip_past(std::string_view wanted);  // false if the text ends first
  void expect(std::string_view wanted);
  std::uint64_t number();
  IrType type(unsigned depth = 0);
  // Such as "noundef align 4", up to the next type or value.
  std::vector<std::string_view> attributes();
  bool at_type() const;
  // The bytes of a constant.
  void constant(const IrType& of, std::vector<std::uint8_t>& bytes, std::uint64_t offset);

 private:
  IrType aggregate(std::string_view opening, unsigned depth);
  void skip_brackets();

  const IrModule& module_;
  std::string_view rest_;
};

}  // namespace bitoracle::program
