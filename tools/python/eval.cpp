// Evaluating a form on integers or on arrays. A call takes under a microsecond, so it uses
// Python's own buffers and vector calls.
#include <bitoracle/batch.hpp>

#include <algorithm>
#include <map>

#include "native.hpp"

namespace nb = nanobind;
using namespace bitoracle;

namespace {

// None of these is ever freed, since that would have to come before the interpreter's end.
struct {
  nb::handle result;
  nb::handle no_arguments;
  std::array<nb::handle, 4> outputs;  // their names
  nb::handle uniform;
  nb::handle shape;
} python;

struct NumPy {
  nb::handle array;
  nb::handle empty;
  std::array<nb::handle, 9> unsigned_of_bytes;
};

// Integers alone do not pay for its import.
const NumPy& numpy() {
  static NumPy found;
  if (found.array) return found;
  const nb::module_ module = nb::module_::import_("numpy");
  for (const unsigned bytes : {1U, 2U, 4U, 8U})
    found.unsigned_of_bytes.at(bytes) = module.attr("dtype")("u" + std::to_string(bytes)).release();
  found.empty = nb::getattr(module, "empty").release();
  found.array = nb::getattr(module, "ndarray").release();
  return found;
}

nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

std::uint64_t to_bits(nb::handle number, unsigned width, std::string_view what) {
  if (!PyLong_Check(number.ptr()) && PyIndex_Check(number.ptr()) == 0) {
    throw nb::type_error(nb::str("{} must be an integer, not {}")
                             .format(what, number.type().attr("__name__"))
                             .c_str());
  }
  const nb::object value = checked(PyNumber_Index(number.ptr()));
  int overflow = 0;
  const std::int64_t small = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  auto bits = static_cast<std::uint64_t>(small);
  const bool fits = overflow == 0 ? (small < 0 ? 2 * ~bits : bits) <= ones(width)
                                  : width == 64 && nb::try_cast(value, bits);
  if (fits) return bits & ones(width);
  throw InputError(
      nb::str("{:#x} does not fit the {} bits of {}").format(value, width, what).c_str());
}

// An array's memory, if it is in one piece and holds integers as this machine has them.
class View {
 public:
  View() { buffer_.obj = nullptr; }
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View() {
    if (buffer_.obj != nullptr) PyBuffer_Release(&buffer_);
  }

  bool open(nb::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &buffer_, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0) {
      PyErr_Clear();
      return false;
    }
    return std::string_view("bhilqBHILQ").find(buffer_.format[0]) != std::string_view::npos;
  }

  std::span<const Py_ssize_t> shape() const {
    return {buffer_.shape, static_cast<std::size_t>(buffer_.ndim)};
  }
  std::size_t size() const { return static_cast<std::size_t>(buffer_.len / buffer_.itemsize); }
  OutputColumn output() const {
    return {buffer_.buf, size(), static_cast<std::size_t>(buffer_.itemsize)};
  }
  InputColumn input() const {
    InputColumn column(buffer_.buf, size(), static_cast<std::size_t>(buffer_.itemsize));
    column.is_signed = buffer_.format[0] >= 'a';
    return column;
  }

 private:
  Py_buffer buffer_;
};

// A Result is frozen, and its constructor slow.
class Filled {
 public:
  Filled()
      : object_(
            checked(PyBaseObject_Type.tp_new(reinterpret_cast<PyTypeObject*>(python.result.ptr()),
                                             python.no_arguments.ptr(), nullptr))) {}

  void set(nb::handle name, nb::handle value) {
    if (PyObject_GenericSetAttr(object_.ptr(), name.ptr(), value.ptr()) != 0)
      throw nb::python_error();
  }
  nb::object take() { return std::move(object_); }

 private:
  nb::object object_;
};

template <class T>
std::array<T, 4> listed(const OutcomeOf<T>& outcome) {
  return {outcome.value, outcome.defined, outcome.flags, outcome.flags_defined};
}

// The value always gets an array, and so does each output that an array of inputs may change.
std::array<bool, 4> outputs_to_store(const Instruction& instruction, Profile profile,
                                     const InputColumns& inputs) {
  const auto is_empty = [](const InputColumn& one) { return !one.is_constant && one.size == 0; };
  if (instruction.form().across_warp || std::ranges::any_of(inputs.operands, is_empty))
    return {true, true, true, true};
  static std::map<std::pair<const Instruction*, Profile>, OutcomeOf<unsigned>> known;
  auto found = known.find({&instruction, profile});
  if (found == known.end())
    found = known.insert({{&instruction, profile}, slots_reaching(instruction, profile)}).first;
  unsigned arrays = 0;
  for (std::size_t slot = 0; slot < slot_count; ++slot)
    arrays |= inputs[slot].is_constant ? 0 : 1U << slot;
  const OutcomeOf<unsigned>& slots = found->second;
  return {true, (slots.defined & arrays) != 0, (slots.flags & arrays) != 0,
          (slots.flags_defined & arrays) != 0};
}

// The constants, and in place of each array a value that the form takes.
Inputs any_case_of(const Form& form, const InputColumns& inputs) {
  Inputs in;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    const bool is_bounded = slot < max_operands && form.operands[slot].is_bounded;
    in[slot] = inputs[slot].is_constant || !is_bounded ? inputs[slot].constant
                                                       : form.range_of(slot, in).least;
  }
  return in;
}

nb::object evaluate_arrays(const Instruction& instruction, Profile profile,
                           const InputColumns& inputs, nb::handle shape) {
  // Taking the lock back can cost far more than a short batch.
  constexpr std::size_t most_rows_with_the_lock = 4096;
  const Form& form = instruction.form();
  const std::array<bool, 4> is_stored = outputs_to_store(instruction, profile, inputs);
  Filled result;
  std::array<View, 4> views;
  std::array<OutputColumn, 4> columns;
  for (std::size_t i = 0; i < views.size(); ++i) {
    if (!is_stored.at(i)) continue;
    const nb::object array =
        numpy().empty(shape, numpy().unsigned_of_bytes.at(i < 2 ? form.result_width / 8 : 2));
    if (!views.at(i).open(array)) throw std::bad_alloc();
    columns.at(i) = views.at(i).output();
    result.set(python.outputs.at(i), array);
  }
  {
    std::optional<nb::gil_scoped_release> unlocked;
    if (columns[0].size > most_rows_with_the_lock) unlocked.emplace();
    evaluate_batch(instruction, inputs, {columns[0], columns[1], columns[2], columns[3]}, profile);
  }
  if (std::ranges::count(is_stored, false) > 0) {
    const Outcome any = instruction.evaluate(any_case_of(form, inputs), profile);
    result.set(python.uniform,
               nb::make_tuple(shape, form.result_width, any.defined, any.flags, any.flags_defined));
  }
  return result.take();
}

// None if some array must be broadcast or converted first.
nb::object evaluate_slots(const Instruction& instruction, Profile profile,
                          const InputsOf<nb::handle>& given) {
  const Form& form = instruction.form();
  InputColumns inputs;
  InputsOf<View> views;
  std::optional<std::size_t> first_array;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    const nb::handle value = given[slot];
    if (!value) continue;
    if (PyLong_Check(value.ptr()) || !nb::isinstance(value, numpy().array)) {
      inputs[slot] =
          to_bits(value, slot < max_operands ? form.slot_width(slot) : 64, form.slot_name(slot));
      continue;
    }
    first_array = first_array.value_or(slot);
    if (!views[slot].open(value)) return nb::none();
    const auto shape = views[slot].shape();
    if (!std::ranges::equal(shape, views[*first_array].shape()) ||
        (form.across_warp && (shape.empty() || shape.back() != form.lanes())))
      return nb::none();
    inputs[slot] = views[slot].input();
  }
  if (first_array)
    return evaluate_arrays(instruction, profile, inputs,
                           nb::getattr(given[*first_array], python.shape));
  if (form.across_warp)
    return evaluate_arrays(instruction, profile, inputs, nb::int_(form.lanes()));
  const auto outputs = listed(instruction.evaluate(any_case_of(form, inputs), profile));
  Filled result;
  for (std::size_t i = 0; i < outputs.size(); ++i)
    result.set(python.outputs.at(i), nb::int_(outputs.at(i)));
  return result.take();
}

nb::object evaluate_form(std::string_view name, const nb::tuple& operands, std::string_view profile,
                         const nb::dict& named) {
  InputsOf<nb::handle> given;
  for (const auto [key, value] : named) {
    const auto is = [name = key.ptr()](const char* word) {
      return PyUnicode_CompareWithASCIIString(name, word) == 0;
    };
    if (!is("dest") && !is("flags"))
      throw nb::type_error(
          nb::str("eval() got an unexpected keyword argument {!a}").format(key).c_str());
    (is("dest") ? given.dest : given.flags) = value;
  }
  const Instruction& instruction = find_instruction(name);
  require_operand_count(instruction.form(), operands.size());
  std::copy_n(operands.begin(), operands.size(), given.operands.begin());
  return evaluate_slots(instruction, find_profile(profile), given);
}

void use_result_type(nb::object result) {
  const auto name = [](const char* text) {
    return checked(PyUnicode_InternFromString(text)).release();
  };
  python = {result.release(),

            nb::make_tuple().release(),
            {name("value"), name("defined"), name("flags"), name("flags_defined")},
            name("_uniform"),
            name("shape")};
}

}  // namespace

void bind_eval(nb::module_& module) {
  module.def("to_bits", to_bits, nb::arg().none(), nb::arg(), nb::arg());
  module.def("evaluate", evaluate_form);
  module.def("use_result_type", use_result_type);
}
