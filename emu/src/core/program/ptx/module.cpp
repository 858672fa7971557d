#include "program/ptx/module.hpp"

#include <bitoracle/faults.hpp>

#include <fmt/core.h>

#include "program/source.hpp"
#include "text/number.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

// As in ".reg .b32 a, b<4>" or ".visible .const .align 4 .b8 table[4] = {1, 2}".
std::vector<PtxVariable> parse_declaration(std::string_view text) {
  PtxVariable common;
  bool is_vector = false;
  while (text.starts_with('.')) {
    for (std::string_view words = take_word(text); !words.empty();) {
      const std::string_view word = words.substr(1, words.find('.', 1) - 1);
      words.remove_prefix(word.size() + 1);
      if (word == "align") common.alignment = parse_number(take_word(text)).magnitude;
      is_vector = is_vector || is_one_of(word, {"v2", "v4", "v8"});
      if (const auto type = find_ptx_type(word)) common.width = type->width;
      if (common.space.empty() &&
          is_one_of(word, {"reg", "param", "local", "global", "const", "shared"}))
        common.space = word;
    }
    if (text.starts_with('(') && text.find(')') != std::string_view::npos)  // of .attribute
      text = trim(text.substr(text.find(')') + 1));
  }
  if (is_vector) common.width = 0;
  std::vector<PtxVariable> variables;
  if (common.space.empty()) return variables;
  for (std::string_view rest : split_operands(text)) {
    PtxVariable& variable = variables.emplace_back(common);
    variable.name = take_word(rest);
    variable.is_range = rest.starts_with('<');
    bool lacks_size = false;
    while (take_mark(rest, "<") || take_mark(rest, "[")) {
      const std::string_view size = take_word(rest);
      lacks_size = lacks_size || size.empty();
      if (!size.empty())
        variable.count = std::min(variable.count * parse_number(size).bits(32, "a size"), ones(32));
      if (!take_mark(rest, ">")) take_mark(rest, "]");
    }
    if (take_mark(rest, "=")) variable.initial = std::exchange(rest, {});
    if (lacks_size)
      variable.count = 1 + static_cast<std::uint64_t>(std::ranges::count(variable.initial, ','));
    if (!is_name(variable.name) || !rest.empty())
      throw InputError(fmt::format("expected a declaration, found {}", quote(text)));
  }
  return variables;
}

class PtxParser {
 public:
  PtxParser(std::string_view code, std::string_view file, bool by_source)
      : code_(code), rest_(trim(code)), file_(file), by_source_(by_source) {}

  PtxModule parse() {
    while (!rest_.empty()) {
      const std::string_view start = rest_;
      try {
        parse_next();
      } catch (const InputError&) {
        rethrow_at(place_of(start.substr(0, start.find_first_of(";\n"))));
      }
    }
    if (function_ != &module_.lines) throw InputError("a function has no closing '}'");
    return std::move(module_);
  }

 private:
  std::string place_of(std::string_view statement) {
    const auto offset = static_cast<std::size_t>(statement.data() - code_.data());
    for (; counted_ < offset; ++counted_) {
      const std::string_view here = code_.substr(counted_);
      if (here[0] == '\n' || (here[0] == '\r' && !here.starts_with("\r\n"))) ++line_;
    }
    if (!source_place_.empty()) return source_place_ + ", " + place_in("", 1, statement);
    return file_.empty() ? place_in(code_, line_, statement)
                         : fmt::format("{}:{}, {}", file_, line_, place_in("", 1, statement));
  }

  // ".loc FILE LINE COLUMN". Of an inlined function, the line that called it says more.
  void follow_source(std::string_view numbers) {
    const std::string file(take_word(numbers));
    const std::string_view line = take_word(numbers);
    if (line == "0" || numbers.find("inlined_at") != std::string_view::npos) return;
    const auto [name, is_new] = source_files_.try_emplace(file);
    if (const std::size_t at = is_new ? code_.rfind(".file\t" + file + " \"") : 0;
        is_new && at != std::string_view::npos) {
      const std::string_view path = code_.substr(0, code_.find('"', code_.find('"', at) + 1));
      name->second = printable(path.substr(path.find_last_of("/\"") + 1));
    }
    if (function_->source_line == 0) function_->source_line = parse_number(line).magnitude;
    source_place_ = fmt::format("{}:{}", name->second, line);
  }

  std::string_view take_until(std::size_t end) {
    const std::string_view text = trim(rest_.substr(0, end));
    rest_ = trim(rest_.substr(std::min(end, rest_.size())));
    return text;
  }

  // Up to its semicolon, or to the brace that closes its scope.
  std::string_view take_statement() {
    std::size_t end = 0;
    for (int depth = 0; end < rest_.size() && rest_[end] != ';'; ++end) {
      depth += rest_[end] == '{' ? 1 : rest_[end] == '}' ? -1 : 0;
      if (depth < 0) break;
    }
    return take_until(end);
  }

  void parse_next() {
    std::string_view ahead = rest_;
    const std::string_view word = take_word(ahead);
    if (take_mark(rest_, ";")) return;
    if (take_mark(rest_, "{")) return open_scope();
    if (take_mark(rest_, "}")) return close_scope();
    if (is_name(word) && !ahead.starts_with("::") && take_mark(ahead, ":")) {
      if (!function_->scopes[scope_].labels.emplace(word, function_->statements.size()).second)
        throw InputError(fmt::format("the label {} stands twice", quote(word)));
      rest_ = ahead;
    } else if (is_one_of(word,
                         {".loc", ".file", ".pragma", ".version", ".target", ".address_size"})) {
      take_until(rest_.find_first_of("\n\r;"));
      if (word == ".loc" && by_source_) follow_source(ahead.substr(0, ahead.find('\n')));
    } else if (word == ".section") {
      take_until(rest_.find('}'));
      take_mark(rest_, "}");
    } else if (!word.starts_with('.')) {
      const std::string_view text = take_statement();
      function_->statements.push_back({split_ptx_line(text), place_of(text), scope_});
    } else if (any_word(rest_.substr(0, rest_.find_first_of("({;")),
                        [](std::string_view one) { return one == ".func" || one == ".entry"; })) {
      parse_header(take_until(rest_.find_first_of("{;")));
    } else {
      const std::string_view text = take_statement();
      if (is_one_of(word, {".callprototype", ".branchtargets", ".calltargets"})) return;
      const std::vector<PtxVariable> variables = parse_declaration(text);
      if (variables.empty())
        throw InputError(fmt::format("the directive {} is not modelled", quote(word)));
      declare(variables);
    }
  }

  void declare(const std::vector<PtxVariable>& variables) {
    for (const PtxVariable& variable : variables)
      function_->scopes[scope_].variables[variable.name] = variable;
  }

  void open_scope() {
    constexpr std::size_t deepest = 64;
    if (++depth_ > deepest) throw InputError("scopes nest deeper than the limit of 64");
    function_->scopes.push_back({scope_});
    scope_ = function_->scopes.size() - 1;
  }

  void close_scope() {
    if (scope_ == 0 && function_ == &module_.lines) throw InputError("a '}' closes nothing");
    if (scope_ == 0) function_ = &module_.lines;
    depth_ -= scope_ == 0 ? 0 : 1;
    scope_ = function_->scopes[scope_].parent;
  }

  void parse_header(std::string_view text) {
    const auto take_list = [&] {
      std::vector<PtxVariable> variables;
      if (!take_mark(text, "(")) return variables;
      const std::size_t end = std::min(text.find(')'), text.size());
      for (const std::string_view one : split_operands(text.substr(0, end))) {
        const std::vector<PtxVariable> declared = parse_declaration(one);
        if (declared.empty())
          throw InputError(fmt::format("expected a parameter, found {}", quote(one)));
        variables.push_back(declared[0]);
      }
      text = trim(text.substr(std::min(end + 1, text.size())));
      return variables;
    };
    if (function_ != &module_.lines || scope_ != 0)
      throw InputError("a function cannot stand inside another");
    while (text.starts_with('.')) take_word(text);
    PtxFunction function;
    function.results = take_list();
    function.name = take_word(text);
    function.parameters = take_list();
    if (!take_mark(rest_, "{")) return;
    if (module_.functions.contains(function.name))
      throw InputError(fmt::format("{} is defined twice", quote(function.name)));
    function_ = &(module_.functions[function.name] = function);
    declare(function.results);
    declare(function.parameters);
  }

  std::string_view code_;
  std::string_view rest_;
  std::string_view file_;
  bool by_source_;
  std::map<std::string, std::string> source_files_;
  std::string source_place_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  PtxModule module_;
  PtxFunction* function_ = &module_.lines;
  std::size_t scope_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

PtxModule parse_ptx(std::string_view code, std::string_view file, bool by_source) {
  return PtxParser(code, file, by_source).parse();
}

std::pair<const PtxVariable*, std::size_t> PtxFunction::find(std::string_view variable,
                                                             std::size_t scope) const {
  const std::string_view stem = variable.substr(0, variable.find_last_not_of("0123456789") + 1);
  const auto is_within = [&](const PtxVariable& range) {
    const std::string_view digits = variable.substr(stem.size());
    return range.is_range && !digits.empty() && digits.size() < 10 &&
           std::stoul(std::string(digits)) < range.count;
  };
  for (;; scope = scopes[scope].parent) {
    const auto& declared = scopes[scope].variables;
    if (const auto found = declared.find(variable);
        found != declared.end() && !found->second.is_range)
      return {&found->second, scope};
    if (const auto found = declared.find(stem); found != declared.end() && is_within(found->second))
      return {&found->second, scope};
    if (scope == 0) return {nullptr, 0};
  }
}

std::size_t PtxFunction::target_of(const PtxStatement& branch) const {
  if (branch.operands.size() != 1) throw InputError("bra takes one label");
  for (std::size_t scope = branch.scope;; scope = scopes[scope].parent) {
    const auto& labels = scopes[scope].labels;
    if (const auto found = labels.find(branch.operands[0]); found != labels.end())
      return found->second;
    if (scope == 0)
      throw InputError(fmt::format("there is no label {}", quote(branch.operands[0])));
  }
}

std::optional<IntegerType> find_ptx_type(std::string_view name) {
  if (name == "pred") return IntegerType{1, false};
  if (name == "f16x2" || name == "bf16x2") return IntegerType{32, false};
  if (name == "bf16") return IntegerType{16, false};
  for (const unsigned width : {8U, 16U, 32U, 64U}) {
    if (name.find_first_of("busf") == 0 && name.substr(1) == std::to_string(width))
      return IntegerType{width, name[0] == 's'};
  }
  return std::nullopt;
}

bool is_floating_type(std::string_view name) {
  return is_one_of(name, {"f16", "f16x2", "bf16", "bf16x2", "tf32", "f32", "f32x2", "f64"});
}

}  // namespace bitoracle::program
