// The one function that the page calls: JSON in, JSON out.
#include <bitoracle/solve.hpp>

#include "spelling/statement.hpp"
#include "text/text.hpp"
#include "views.hpp"

namespace bitoracle::web {
namespace {

// A message quotes what it is about. Without that, the whole text is at fault.
std::string_view place_of_error(std::string_view text, std::string_view message) {
  if (message.ends_with("the end of the line") || message.ends_with("the end"))
    return text.substr(text.size());
  for (std::size_t open = message.find('\''); open != std::string_view::npos;) {
    const std::size_t close = message.find('\'', open + 1);
    if (close == std::string_view::npos) break;
    std::string_view quoted = message.substr(open + 1, close - open - 1);
    quoted = quoted.substr(0, std::min(quoted.find("\\x"), quoted.rfind("...")));
    const auto is_part = [&](std::size_t at) {
      return at < text.size() && spelling::is_name_part(text[at]);
    };
    std::size_t at = quoted.empty() ? std::string_view::npos : text.find(quoted);
    while (at != std::string_view::npos && is_part(at) &&
           (is_part(at - 1) || (is_part(at + quoted.size()) && open + 1 + quoted.size() == close &&
                                is_part(at + quoted.size() - 1))))
      at = text.find(quoted, at + 1);
    if (at != std::string_view::npos) return text.substr(at, quoted.size());
    open = message.find('\'', close + 1);
  }
  return text;
}

Json error_view(std::string_view text, std::string_view message) {
  if (message.starts_with("unknown profile")) text = {};
  const std::string_view place = place_of_error(text, message);
  const auto first = static_cast<std::size_t>(place.data() - text.data());
  return {{"error",
           {{"message", message},
            {"before", text.substr(0, first)},
            {"at", place},
            {"after", text.substr(first + place.size())}}}};
}

bool solves(std::string_view job) { return job == "prmt" || job == "lop3"; }

std::string command_for(const std::string& job, std::string_view text, Profile profile) {
  std::string command = solves(job) ? "bitoracle solve " + job : "bitoracle " + job;
  if (profile != Profile::portable) command.append(" --profile ").append(name_of(profile));
  return command + (text.starts_with('-') ? " -- " : " ") + for_a_shell(text);
}

template <class Solution>
Json solution_view(const Solution& solution) {
  return {{"answer", Json::parse(to_json(solution))}, {"text", solution.text}, {"solved", true}};
}

Json view_of_job(const std::string& job, const std::string& text, Profile profile, unsigned lane) {
  if (job == "eval") return answer_view({text, profile, lane});
  if (job == "bits") return bits_view(Program(text).bits(profile));
  if (job == "prmt") return solution_view(solve_prmt(text));
  if (job == "lop3") return solution_view(solve_lop3(text));
  throw InputError("there is no job called " + quote(job));
}

Json reply_to(const Json& request, const std::string& text) {
  const std::string job = request.at("job");
  if (job == "table") return table_view();
  if (job == "form") return form_view(find_instruction(text));
  const Profile profile =
      solves(job) ? Profile::portable : find_profile(request.at("profile").get<std::string>());
  const unsigned lane = request.at("lane");
  if (job == "origins") return origins_view({text, profile, lane});
  if (job == "flip")
    return {
        {"text", Subject(text, profile, lane).flipped({request.at("input"), request.at("bit")})}};
  Json view;
  try {
    view = view_of_job(job, text, profile, lane);
  } catch (const NeedsCommand& why) {
    view["needs"] = why.what();
  }
  view["command"] = command_for(job, text, profile);
  return view;
}

}  // namespace
}  // namespace bitoracle::web

// The reply is valid until the next call.
extern "C" const char* bitoracle_ask(const char* json) {
  using namespace bitoracle;
  static std::string reply;
  std::string text;
  try {
    const Json request = Json::parse(json);
    text = trim(request.value("text", ""));
    reply = line_of(web::reply_to(request, text));
  } catch (const std::exception& error) {
    reply = line_of(web::error_view(text, error.what()));
  }
  return reply.c_str();
}
