// A function's own variables and arrays, and constant tables. Bytes are in little-endian order.
#pragma once

#include <memory>

#include "program/machine.hpp"

namespace bitoracle::program {

inline constexpr std::uint64_t max_object_bytes = 65536;
inline constexpr std::uint64_t always_aligned = max_object_bytes;

// Copies are cheap, and share the tables and the numbering of objects.
class Memory {
 public:
  explicit Memory(Machine& machine) : shared_(std::make_shared<Shared>(Shared{&machine})) {}

  // These give the address.
  Value allocate(std::string name, std::uint64_t size, std::uint64_t alignment = always_aligned);
  Value add_table(std::string name, std::vector<std::uint8_t> bytes,
                  std::uint64_t alignment = always_aligned);

  // The same address, which from now on may reach only `size` bytes from `start`, or all its
  // object.
  // Unless it holds bytes itself, single bytes may still be anywhere in the object.
  Value confined(Value address, const Term& start, std::uint64_t size, bool holds_bytes) const;
  Value unconfined(Value address) const;

  // Calls `visit(object, offset)` on each object that the address may point into.
  template <class Visit>
  void for_each_object(const Value& address, Visit visit) const {
    for (const unsigned id : address.objects)
      visit(object_of(id), address.bits.value - address_of(object_of(id)));
  }

  // Frees what was allocated after `mark()` gave this.
  unsigned mark() const { return shared_->count; }
  void release_since(unsigned mark) { own_.erase(own_.upper_bound(mark), own_.end()); }

  // Reaching outside the object spoils the result.
  Value load(const Value& address, unsigned bytes) const;
  void store(const Value& address, const Value& value, unsigned bytes);

  // Spoils the result unless the address is such a multiple wherever its object is placed.
  void require_alignment(const Value& address, std::uint64_t alignment) const;

  // The object is then as if it had never been written.
  void forget(const Value& address);
  // An access to an object that is not alive spoils the result.
  void set_alive(const Value& address, bool is_alive);

  // Of the whole object that it is the address of; else empty.
  std::string_view name_at(const Value& address, unsigned bytes) const;

  // Becomes `other` where the condition holds.
  void merge(const Term& condition, const Memory& other);

 private:
  struct Object {
    std::string name;
    std::uint64_t size;
    std::uint64_t alignment;
    std::vector<std::uint8_t> table{};
    std::map<std::uint64_t, Value> pieces{};  // by offset; they do not overlap
    Term has_ended = 0;
  };
  using Objects = std::map<unsigned, std::shared_ptr<Object>>;
  // A member or an inner array. An address names it as it names an object.
  struct Part {
    unsigned object;
    Term start;
    std::uint64_t size;
    bool holds_bytes;
  };
  struct Shared {
    Machine* machine;
    Objects tables{};
    std::map<unsigned, Part> parts{};
    std::map<std::tuple<std::uint64_t, std::uint64_t, bool>, unsigned> constant_parts{};
    unsigned count = 0;
  };

  static std::uint64_t address_of(unsigned object) { return std::uint64_t{object} << 32; }
  unsigned object_of(unsigned id) const;
  Value add(Objects& objects, Object object);
  const Object& find(unsigned id) const;
  // The offset in each object, and the condition that the bytes lie within it.
  template <class Visit>
  void for_each_target(const Value& address, unsigned bytes, Visit visit) const;
  Value read(const Object& object, std::uint64_t offset, unsigned bytes) const;
  Value look_up(const Object& object, const Term& offset, unsigned bytes, std::uint64_t first,
                unsigned bits_left) const;
  static void write(Object& object, std::uint64_t offset, Value value);

  std::shared_ptr<Shared> shared_;
  Objects own_;
};

// Throws TooLarge past max_object_bytes.
void require_object_size(std::string_view name, std::uint64_t size);

}  // namespace bitoracle::program
