#include "junit.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace bitoracle::cli {
namespace {

// What one child element of a test says. XML cannot hold all bytes, so each text is printable.
struct Remarks {
  void add(const std::string& line, const std::string& details = {}) {
    message += (message.empty() ? "" : "; ") + printable(line);
    text += printable(line) + '\n' + details;
  }

  // False if there is nothing to say.
  bool write(pugi::xml_node test, const char* element, const char* counter) const {
    if (message.empty()) return false;
    pugi::xml_node node = test.append_child(element);
    node.append_attribute("message") = message.c_str();
    node.text() = text.c_str();
    pugi::xml_attribute count = test.parent().attribute(counter);
    count = count.as_uint() + 1;
    return true;
  }

  std::string message;
  std::string text;
};

pugi::xml_node add_test(pugi::xml_node suite, const std::string& group, const std::string& name) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = group.c_str();
  test.append_attribute("name") = name.c_str();
  suite.attribute("tests") = suite.attribute("tests").as_uint() + 1;
  return test;
}

void add_form(pugi::xml_node suite, const std::string& group, const FormReport& report) {
  const Form& form = report.instruction->form();
  Remarks failures;
  Remarks errors;
  Remarks skipped;
  for (const Fault& fault : report.faults) {
    if (fault.example.gap == Gap::unsupported) {
      skipped.add("unsupported: " + fault.example.remark);
    } else if (fault.is_known()) {
      skipped.add("known to the baseline: " + headline_of(report, fault));
    } else {
      (fault.is_mismatch() ? failures : errors)
          .add(headline_of(report, fault), details_of(report, fault));
    }
  }
  if (!report.why_incomplete.empty()) errors.add(report.why_incomplete);
  if (!report.why_skipped.empty()) skipped.add(report.why_skipped);
  if (skipped.message.empty() && report.totals.bits_compared == 0 && !report.is_proof)
    skipped.add("nothing was compared");

  std::string name(form.name);
  for (const std::string& part : {report.method, report.target})
    name += part.empty() ? "" : ' ' + part;
  const pugi::xml_node test = add_test(suite, group + '.' + std::string(form.family->name), name);
  // A test has one outcome, so a failure tells of the errors too.
  failures.text += errors.text;
  if (!failures.write(test, "failure", "failures") && !errors.write(test, "error", "errors"))
    skipped.write(test, "skipped", "skipped");
}

}  // namespace

std::string junit_of(std::string_view command, std::span<const FormReport> reports,
                     std::span<const std::string> why_incomplete) {
  const std::string group = "bitoracle." + std::string(command);
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = group.c_str();
  for (const char* counter : {"tests", "failures", "errors", "skipped"})
    suite.append_attribute(counter) = 0;
  for (const FormReport& report : reports) add_form(suite, group, report);
  Remarks gaps;
  for (const std::string& reason : why_incomplete) gaps.add(reason);
  if (!why_incomplete.empty())
    gaps.write(add_test(suite, group, "all was compared"), "error", "errors");
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace bitoracle::cli
