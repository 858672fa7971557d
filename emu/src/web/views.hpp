// What the page draws, as JSON. tools/web/page/views.d.ts has the same shapes.
#pragma once

#include "json/json.hpp"
#include "subject.hpp"

namespace bitoracle::web {

// It needs a tool that only the command can start.
struct NeedsCommand : InputError {
  using InputError::InputError;
};

Json answer_view(const Subject& subject);
Json origins_view(const Subject& subject);
Json twins_view(const Subject& subject);
Json bits_view(const BitMap& map);
Json form_view(const Instruction& instruction);
Json table_view();

}  // namespace bitoracle::web
