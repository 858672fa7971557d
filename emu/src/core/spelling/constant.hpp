// The values of constant expressions.
#pragma once

#include <functional>

#include "spelling/expression.hpp"

namespace bitoracle::spelling {

using Integers = std::vector<Integer>;

// Gives the values that a name may have, or throws InputError.
using NameLookup = std::function<Integers(std::string_view name)>;

// Throws InputError. Without `names`, none is known.
// Each use of a name picks among its values afresh, so the list may have more than can occur.
Integers possible_values(std::string_view text, Dialect dialect, const NameLookup& names);

// The value when each name has its first.
Integer evaluate_expression(std::string_view text, Dialect dialect, const NameLookup& names = {});

}  // namespace bitoracle::spelling
