#include "program/memory.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "text/text.hpp"

namespace bitoracle::program {
namespace {

Value byte_of(const Value& piece, std::uint64_t index) {
  return {low(piece.bits >> (8 * index), 8), 8, piece.objects};
}

}  // namespace

void require_object_size(std::string_view name, std::uint64_t size) {
  if (size > max_object_bytes)
    throw TooLarge(fmt::format("{} is larger than the limit of 64 KiB", quote(name)));
}

Value Memory::add(Objects& objects, Object object) {
  require_object_size(object.name, object.size);
  const unsigned id = ++shared_->count;
  objects[id] = std::make_shared<Object>(std::move(object));
  return {address_of(id), 64, {id}};
}

Value Memory::allocate(std::string name, std::uint64_t size, std::uint64_t alignment) {
  return add(own_, {std::move(name), size, alignment});
}

Value Memory::add_table(std::string name, std::vector<std::uint8_t> bytes,
                        std::uint64_t alignment) {
  return add(shared_->tables, {std::move(name), bytes.size(), alignment, std::move(bytes)});
}

unsigned Memory::object_of(unsigned id) const {
  const auto part = shared_->parts.find(id);
  return part == shared_->parts.end() ? id : part->second.object;
}

Value Memory::unconfined(Value address) const {
  for (const unsigned id : std::exchange(address.objects, {}))
    address.may_point_like({0, 0, {object_of(id)}});
  return address;
}

Value Memory::confined(Value address, const Term& start, std::uint64_t size,
                       bool holds_bytes) const {
  address = unconfined(std::move(address));
  if (size == 0) return address;  // a flexible array
  for (unsigned& id : address.objects) {
    unsigned part = shared_->count + 1;
    if (start.is_constant() && address.objects.size() == 1)
      part = shared_->constant_parts.try_emplace({start.least(), size, holds_bytes}, part)
                 .first->second;
    if (part > shared_->count)
      shared_->parts.emplace(++shared_->count, Part{id, start, size, holds_bytes});
    id = part;
  }
  return address;
}

const Memory::Object& Memory::find(unsigned id) const {
  id = object_of(id);
  for (const Objects* objects : {&own_, &std::as_const(shared_->tables)}) {
    if (const auto found = objects->find(id); found != objects->end()) return *found->second;
  }
  throw InputError("this uses the address of a variable whose function has returned");
}

void Memory::require_alignment(const Value& address, std::uint64_t alignment) const {
  for (const unsigned id : address.objects) {
    const Object& object = find(id);
    const Term offset = address.bits.value - address_of(object_of(id));
    const Term is_aligned =
        object.alignment < alignment ? Term(0) : is_equal(offset & (alignment - 1), 0);
    if (!is_aligned.is(ones(64)))
      shared_->machine->spoil_if(Bits(is_less(offset, object.size) & ~is_aligned),
                                 "an access to " + quote(object.name) + " may be misaligned");
  }
}

void Memory::forget(const Value& address) {
  for (const unsigned id : address.objects) {
    const auto found = own_.find(id);
    if (found != own_.end() && !found->second->pieces.empty())
      found->second = std::make_shared<Object>(
          Object{found->second->name, found->second->size, found->second->alignment});
  }
}

void Memory::set_alive(const Value& address, bool is_alive) {
  for (const unsigned id : unconfined(address).objects) {
    const Object& old = find(id);
    own_[id] = std::make_shared<Object>(
        Object{old.name, old.size, old.alignment, {}, {}, is_alive ? 0 : ones(64)});
  }
}

std::string_view Memory::name_at(const Value& address, unsigned bytes) const {
  if (address.objects.size() != 1) return {};
  const Object& object = find(address.objects[0]);
  return object.size == bytes ? std::string_view(object.name) : "";
}

template <class Visit>
void Memory::for_each_target(const Value& address, unsigned bytes, Visit visit) const {
  Machine& machine = *shared_->machine;
  machine.decide(Bits(0, ~is_zero(address.bits.undefined), address.bits.causes));
  const auto lies_in = [&](const Term& start, std::uint64_t size) {
    return is_less(address.bits.value - start, size < bytes ? 0 : size - bytes + 1);
  };
  Term is_within = 0;
  Term is_within_part = 0;
  for (const unsigned id : address.objects) {
    const Object& object = find(id);
    const unsigned whole = object_of(id);
    const Term fits = lies_in(address_of(whole), object.size);
    if (!object.has_ended.is(0))
      machine.spoil_if(Bits(fits & object.has_ended),
                       quote(object.name) + " is used after its block has ended");
    if (!fits.is(0)) visit(whole, address.bits.value - address_of(whole), fits);
    is_within = is_within | fits;
    const Part* const part = id == whole ? nullptr : &shared_->parts.at(id);
    const bool is_confined = part != nullptr && (bytes > 1 || part->holds_bytes);
    is_within_part = is_within_part | (is_confined ? lies_in(part->start, part->size) : fits);
  }
  if (!is_within_part.is_same_as(is_within))
    machine.spoil_if(
        Bits(is_within & ~is_within_part),
        "an access runs out of its member or row of " + quote(find(address.objects[0]).name));
  if (is_within.is(ones(64))) return;
  machine.spoil_if(Bits(~is_within),
                   address.objects.empty()
                       ? "the pointer points to nothing"
                       : "an access is outside " + quote(find(address.objects[0]).name));
}

Value Memory::read(const Object& object, std::uint64_t offset, unsigned bytes) const {
  if (const auto whole = object.pieces.find(offset);
      whole != object.pieces.end() && whole->second.width == 8 * bytes)
    return whole->second;
  Value value{0, 8 * bytes};
  for (std::uint64_t at = offset; at < offset + bytes; ++at) {
    Value byte;
    if (!object.table.empty()) {
      byte.bits = object.table[at];
    } else if (auto piece = object.pieces.upper_bound(at);
               piece != object.pieces.begin() && at < (--piece)->first + piece->second.width / 8) {
      byte = byte_of(piece->second, at - piece->first);
    } else {
      byte.bits =
          shared_->machine->undefined(8, quote(object.name) + " is read before it is written");
    }
    value.bits = value.bits | (byte.bits << (8 * (at - offset)));
    value.may_point_like(byte);
  }
  return value;
}

// A tree of choices, one level for each bit of the offset. No value stands for "outside".
Value Memory::look_up(const Object& object, const Term& offset, unsigned bytes, std::uint64_t first,
                      unsigned bits_left) const {
  if (first + bytes > object.size) return {};
  if (bits_left == 0) {
    shared_->machine->count_steps();
    return read(object, first, bytes);
  }
  const unsigned bit = bits_left - 1;
  const Term upper = is_set(offset, bit);
  const Value below = upper.is(ones(64)) ? Value() : look_up(object, offset, bytes, first, bit);
  const Value above = upper.is(0)
                          ? Value()
                          : look_up(object, offset, bytes, first + (std::uint64_t{1} << bit), bit);
  return above.width == 0 ? below : below.width == 0 ? above : either(upper, above, below);
}

Value Memory::load(const Value& address, unsigned bytes) const {
  Value loaded;
  for_each_target(address, bytes, [&](unsigned id, const Term& offset, const Term& fits) {
    const Object& object = find(id);
    const Value value = look_up(object, offset, bytes, 0,
                                static_cast<unsigned>(std::bit_width(object.size - bytes)));
    loaded = loaded.width == 0 ? value : either(fits, value, loaded);
  });
  loaded.width = 8 * bytes;
  return loaded;
}

void Memory::write(Object& object, std::uint64_t offset, Value value) {
  const std::uint64_t end = offset + value.width / 8;
  auto piece = object.pieces.lower_bound(offset < 7 ? 0 : offset - 7);
  std::map<std::uint64_t, Value> left_over;
  while (piece != object.pieces.end() && piece->first < end) {
    const auto& [start, old] = *piece;
    if (start + old.width / 8 <= offset) {
      ++piece;
      continue;
    }
    for (std::uint64_t at = start; at < start + old.width / 8; ++at) {
      if (at < offset || at >= end) left_over[at] = byte_of(old, at - start);
    }
    piece = object.pieces.erase(piece);
  }
  object.pieces.merge(left_over);
  object.pieces[offset] = std::move(value);
}

void Memory::store(const Value& address, const Value& value, unsigned bytes) {
  const Value piece{low(value.bits, 8 * bytes), 8 * bytes, value.objects};
  for_each_target(address, bytes, [&](unsigned id, const Term& offset, const Term&) {
    if (!own_.contains(id))
      throw InputError(fmt::format("a write to {}, outside the function, is not modelled",
                                   quote(find(id).name)));
    std::shared_ptr<Object>& object = own_[id];
    if (object.use_count() > 1) {
      shared_->machine->count_steps(object->pieces.size() / 8);
      object = std::make_shared<Object>(*object);
    }
    for (std::uint64_t at = offset.least(); at <= std::min(offset.most(), object->size - bytes);
         ++at) {
      shared_->machine->count_steps();
      const Term is_here = is_equal(offset, at);
      if (is_here.is(0)) continue;
      write(*object, at,
            is_here.is_constant() ? piece : either(is_here, piece, read(*object, at, bytes)));
    }
  });
}

void Memory::merge(const Term& condition, const Memory& other) {
  shared_->machine->count_steps(other.own_.size() / 16);
  for (const auto& [id, theirs] : other.own_) {
    std::shared_ptr<Object>& ours = own_.try_emplace(id, theirs).first->second;
    if (ours == theirs) continue;
    Object both{ours->name, ours->size, ours->alignment};
    both.has_ended = select(condition, theirs->has_ended, ours->has_ended);
    for (const Object* side : {ours.get(), theirs.get()}) {
      shared_->machine->count_steps(side->pieces.size());
      for (const auto& [offset, piece] : side->pieces) {
        const unsigned bytes = piece.width / 8;
        write(both, offset,
              either(condition, read(*theirs, offset, bytes), read(*ours, offset, bytes)));
      }
    }
    ours = std::make_shared<Object>(std::move(both));
  }
}

}  // namespace bitoracle::program
