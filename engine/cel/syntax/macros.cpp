#include "engine/cel/syntax/macros.hpp"

#include "engine/cel/syntax/refusal.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

struct Macro {
    std::string_view name;
    Op op;
    std::size_t variables;
    bool takesFilter = false;
};

constexpr Macro kMacros[] = {
    {".all", Op::All, 1},
    {".all", Op::All, 2},
    {".exists", Op::Exists, 1},
    {".exists", Op::Exists, 2},
    {".exists_one", Op::ExistsOne, 1},
    {".exists_one", Op::ExistsOne, 2},
    {".existsOne", Op::ExistsOne, 2},
    {".map", Op::TransformList, 1, true},
    {".filter", Op::TransformList, 1},
    {".transformList", Op::TransformList, 2, true},
    {".transformMap", Op::TransformMap, 2, true},
    {".transformMapEntry", Op::TransformMapEntry, 2, true},
    {".sortBy", Op::SortBy, 1},
    {".optMap", Op::OptMap, 1},
    {".optFlatMap", Op::OptFlatMap, 1},
};

/// Moves the arguments that follow the first into the names of the macro's variables.
void takeVariables(Expr& call, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Expr& variable = *call.args[1];
        if (variable.op != Op::Variable) refuse(variable.offset, "argument must be a simple name");
        if (i > 0 && variable.name == call.variables[0])
            refuse(variable.offset, "duplicate variable name: {}", variable.name);
        call.variables.push_back(variable.name);
        call.args.erase(call.args.begin() + 1);
    }
}

void expandHas(Expr& call) {
    const Expr& selection = call.subject();
    if (selection.op != Op::Select || selection.isOptional) refuse(selection.offset, "invalid argument to has() macro");
    call = selection;
    call.op = Op::Has;
}

} // namespace

void expandMacro(Expr& call) {
    if (call.name == "has" && call.args.size() == 1) return expandHas(call);
    if (call.name == ".bind" && call.args.size() == 4 && call.subject().op == Op::Variable &&
        call.subject().name == "cel") {
        call.op = Op::Bind;
        takeVariables(call, 1);
        call.args.erase(call.args.begin());
        return;
    }
    const Macro* macro = std::ranges::find_if(kMacros, [&call](const Macro& candidate) {
        const std::size_t plain = candidate.variables + 2;
        return candidate.name == call.name &&
               (call.args.size() == plain || (candidate.takesFilter && call.args.size() == plain + 1));
    });
    if (macro == std::end(kMacros)) return;
    // filter(x, p) is map(x, p, x).
    if (macro->name == ".filter") call.args.push_back(call.args[1]);
    call.op = macro->op;
    takeVariables(call, macro->variables);
}

} // namespace stowage::cel
