#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/version.hpp"

namespace stowage::cel {
namespace {

Value parse(const Call& call) {
    Value text = call[0];
    if (call.args.size() > 1 && call[1].is(true)) {
        const Result<std::string> normal = normalizeVersion(text.text());
        if (!normal) return call.context.text(normal.error(), Kind::Error);
        text = call.context.text(*normal);
    }
    const std::string problem = versionProblem(text.text());
    return problem.empty() ? Value::ofText(text.text(), Kind::Semver) : call.context.text(problem, Kind::Error);
}

Value isSemver(const Call& call) {
    return Value::ofBool(!parse(call).isError());
}

template <int Position>
Value number(const Call& call) {
    call.context.work(call[0].size);
    return Value::ofInt(static_cast<std::int64_t>(versionNumber(call[0].text(), Position)));
}

int compare(const Call& call) {
    call.context.work(call[0].size + call[1].size);
    return compareVersions(call[0].text(), call[1].text());
}

constexpr Definition kVersions[] = {
    {"semver", "string -> semver", parse, Cost::Scan},
    {"semver", "string bool -> semver", parse, Cost::Scan},
    {"isSemver", "string -> bool", isSemver, Cost::Scan},
    {"isSemver", "string bool -> bool", isSemver, Cost::Scan},
    {".major", "semver -> int", number<0>},
    {".minor", "semver -> int", number<1>},
    {".patch", "semver -> int", number<2>},
    {".compareTo", "semver semver -> int", [](const Call& call) { return Value::ofInt(compare(call)); }},
    {".isGreaterThan", "semver semver -> bool", [](const Call& call) { return Value::ofBool(compare(call) > 0); }},
    {".isLessThan", "semver semver -> bool", [](const Call& call) { return Value::ofBool(compare(call) < 0); }},
};

} // namespace

std::span<const Definition> semverFunctions() {
    return kVersions;
}

} // namespace stowage::cel
