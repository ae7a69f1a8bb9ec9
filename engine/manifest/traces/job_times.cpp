#include "engine/manifest/traces/job_times.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::manifest::traces {
namespace {

Duration fromSeconds(double seconds) {
    return Duration(std::llround(seconds * 1000));
}

/// In seconds.
struct Times {
    std::optional<double> submit, start, end, length;
};

enum class Stage : std::uint8_t { Waiting, Running, Ran, NeverRan, NotStarted };

/// Where the job stood when the table was made. NotStarted if nothing tells waiting from cancelled.
Stage stageOf(const RowReader& row, const Times& times) {
    const bool isSlurm = row.mapping().format == Format::Slurm;
    const std::string state = slugOf(row.text(Role::State));
    const bool hasStarted = row.has(Role::Start) ? times.start || times.length > 0 : !isSlurm || times.length != 0;
    // Some versions of sacct give a running job the end that its limit would bring.
    if (isOneOf(state, "running r suspended s resizing rs configuring cf")) return Stage::Running;
    if (!times.end && isOneOf(state, "pending pd queued waiting requeued rq")) return Stage::Waiting;
    const bool isOver =
        times.end || (isSlurm && !state.empty()) ||
        isOneOf(state, "completed succeeded finished done pass failed killed cancelled canceled timeout");
    if (isOver) return hasStarted ? Stage::Ran : Stage::NeverRan;
    if (!row.has(Role::End)) return hasStarted ? Stage::Ran : Stage::NotStarted;
    return hasStarted ? Stage::Running : Stage::Waiting;
}

/// Of a job that has not ended, what has elapsed is only the least that it takes.
std::optional<double> lengthOfUnfinished(RowReader& row, const Times& times, std::string_view stage) {
    const std::optional<double> soFar = times.end && times.start ? *times.end - *times.start : times.length;
    if (const std::optional<double> limit = row.span(Role::Limit)) {
        row.note(fmt::format("a job that still {} is given its time limit", stage));
        return std::max(*limit, soFar.value_or(0));
    }
    if (soFar > 0 && row.mapping().format != Format::Slurm) {
        row.note(fmt::format("a job that still {} is given the duration in its row, and may take longer", stage));
        return soFar;
    }
    row.note(fmt::format("a job that still {} and has no time limit runs for ever", stage));
    return std::nullopt;
}

std::optional<double> lengthOfFinished(RowReader& row, const Times& times) {
    if (times.length) return times.length;
    if (times.end) {
        if (!times.start) row.note("a job with no start and no duration works from its submission to its end");
        return *times.end - times.start.value_or(times.submit.value_or(0));
    }
    const std::optional<double> limit = row.span(Role::Limit);
    row.note(limit ? "a job with no duration and no end is given its time limit"
                   : "a job with no duration and no end runs for ever");
    return limit;
}

} // namespace

bool readTimes(RowReader& row, TraceJob& job) {
    const std::size_t faults = row.faults().size();
    const Times times{row.moment(Role::Submit), row.moment(Role::Start), row.moment(Role::End),
                      row.span(Role::Duration)};
    if (row.faults().size() > faults) return false;

    // Its pods have a time of deletion whatever became of them.
    const Stage stage = row.mapping().format == Format::OpenbPods ? Stage::Ran : stageOf(row, times);
    if (stage == Stage::NeverRan) row.note("a job that ended without having run is left out");
    if (stage == Stage::NotStarted)
        row.note("a job that has not started is left out; with a column for the end or the state, those that still "
                 "wait are kept");
    if (stage == Stage::NeverRan || stage == Stage::NotStarted) return false;

    const std::optional<double> comesAt = times.submit ? times.submit : times.start;
    if (row.has(Role::Submit) && !comesAt) row.fail(Role::Submit, "gives no time of submission");
    if (!times.submit && row.has(Role::Start))
        row.note(comesAt ? "a job with no time of submission comes when it started"
                         : "a job with no time of submission and no start comes first");
    job.submitAt = comesAt ? fromSeconds(*comesAt) : kNever;

    const std::optional<double> length =
        stage == Stage::Ran ? lengthOfFinished(row, times)
                            : lengthOfUnfinished(row, times, stage == Stage::Running ? "runs" : "waits");
    if (length && *length < 0) row.fail(Role::End, "is before the job starts");
    if (length > toSeconds(100 * kYear))
        row.fail(Role::End, "is more than the limit of 100 years after the job starts");
    if (length) job.duration = fromSeconds(*length);
    return true;
}

void startAtZero(RowReader& row, std::vector<TraceJob>& jobs) {
    const Time first = std::ranges::min_element(jobs, {}, &TraceJob::submitAt)->submitAt;
    const bool isOfCalendar = first != kNever && (first > 10 * kYear || first < Time{0});
    if (isOfCalendar) row.noteOfTable("the run starts at the first submission", Severity::Info);
    for (TraceJob& job : jobs)
        job.submitAt = job.submitAt == kNever ? Time{0} : job.submitAt - (isOfCalendar ? first : Time{0});
}

} // namespace stowage::manifest::traces
