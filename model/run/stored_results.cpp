#include "model/run/stored_results.h"

#include "model/base/error.h"

#include <QCborArray>
#include <QCborMap>

namespace rankline {
namespace {

template <class Use, class Member, class... Rest>
void useFields(const Use& use, const char* name, Member& member, Rest&... rest)
{
    use(QLatin1StringView(name), member);
    if constexpr (sizeof...(rest) > 0)
        useFields(use, rest...);
}

/// ResultCache keeps no results that would lose a member which is not listed here.
template <class Value, class Use>
void forEachField(Value& v, const Use& use)
{
    using Struct = std::remove_const_t<Value>;
    const auto visit = [&](auto&... namesAndMembers) { useFields(use, namesAndMembers...); };
    if constexpr (std::is_same_v<Struct, TimeRange>)
        visit("start", v.start, "end", v.end);
    else if constexpr (std::is_same_v<Struct, SliceRef>)
        visit("rank", v.rank, "id", v.id);
    else if constexpr (std::is_same_v<Struct, Destination>)
        visit("rank", v.rank, "slice", v.slice, "range", v.range);
    else if constexpr (std::is_same_v<Struct, Diagnostic>)
        visit("problem", v.problem, "source", v.source, "detail", v.detail, "count", v.count, "offset", v.offset,
              "time", v.time, "rank", v.rank);
    else if constexpr (std::is_same_v<Struct, ClockJump>)
        visit("at", v.at, "size", v.size);
    else if constexpr (std::is_same_v<Struct, ClockMapping>)
        visit("offset", v.offset, "drift", v.drift, "origin", v.origin, "jumps", v.jumps);
    else if constexpr (std::is_same_v<Struct, RankAlignment>)
        visit("clock", v.clock, "aligned", v.aligned, "matched", v.matched, "residual", v.residual, "placement",
              v.placement, "clockSet", v.clockSet, "candidates", v.candidates);
    else if constexpr (std::is_same_v<Struct, Anchor>)
        visit("name", v.name, "occurrence", v.occurrence, "edge", v.edge, "time", v.time);
    else if constexpr (std::is_same_v<Struct, Alignment>)
        visit("method", v.method, "reference", v.reference, "anchor", v.anchor, "ranks", v.ranks, "madeFor", v.madeFor);
    else if constexpr (std::is_same_v<Struct, Cause>)
        visit("kind", v.kind, "name", v.name, "excess", v.excess, "share", v.share, "slice", v.slice, "range", v.range);
    else if constexpr (std::is_same_v<Struct, Finding>)
        visit("kind", v.kind, "ranks", v.ranks, "name", v.name, "gain", v.gain, "gainAlone", v.gainAlone, "steps",
              v.steps, "thenLimitedBy", v.thenLimitedBy, "claim", v.claim, "message", v.message, "hint", v.hint,
              "evidence", v.evidence, "causes", v.causes, "gainLow", v.gainLow, "gainHigh", v.gainHigh, "cause",
              v.cause, "code", v.code, "source", v.source, "phase", v.phase);
    else if constexpr (std::is_same_v<Struct, Explanation::PhaseTime>)
        visit("phase", v.phase, "step", v.step);
    else if constexpr (std::is_same_v<Struct, CauseStatus>)
        visit("cause", v.cause, "isFound", v.isFound, "lack", v.lack, "gain", v.gain, "claim", v.claim, "hint", v.hint,
              "evidence", v.evidence);
    else if constexpr (std::is_same_v<Struct, Explanation>)
        visit("hasSteps", v.hasSteps, "step", v.step, "judgedStep", v.judgedStep, "judgedSteps", v.judgedSteps, "bound",
              v.bound, "findings", v.findings, "comparedAllRanks", v.comparedAllRanks, "notes", v.notes,
              "unprofiledStep", v.unprofiledStep, "flops", v.flops, "phases", v.phases, "causes", v.causes);
    else if constexpr (std::is_same_v<Struct, Instance>)
        visit("late", v.late, "typical", v.typical, "lateRange", v.lateRange, "delay", v.delay);
    else if constexpr (std::is_same_v<Struct, Straggler>)
        visit("rank", v.rank, "delay", v.delay, "steps", v.steps, "worst", v.worst, "causes", v.causes);
    else if constexpr (std::is_same_v<Struct, RankWaits>)
        visit("rank", v.rank, "waiting", v.waiting, "transfer", v.transfer, "delay", v.delay);
    else if constexpr (std::is_same_v<Struct, Report>)
        visit("outcome", v.outcome, "explanation", v.explanation, "alignment", v.alignment, "stragglers", v.stragglers,
              "ranks", v.ranks, "matchedOps", v.matchedOps, "missingRanks", v.missingRanks, "uncomparedRanks",
              v.uncomparedRanks, "unreadSources", v.unreadSources);
    else if constexpr (std::is_same_v<Struct, TableColumn>)
        visit("key", v.key, "title", v.title, "type", v.type, "toolTip", v.toolTip, "audience", v.audience);
    else if constexpr (std::is_same_v<Struct, TableRow>)
        visit("cells", v.cells, "place", v.place);
    else if constexpr (std::is_same_v<Struct, Table>)
        visit("columns", v.columns, "rows", v.rows);
    else if constexpr (std::is_same_v<Struct, WhatIfAnswer>)
        visit("steps", v.steps, "sentence", v.sentence, "caveats", v.caveats, "recordedStep", v.recordedStep,
              "predictedStep", v.predictedStep, "hasSteps", v.hasSteps);
    else if constexpr (std::is_same_v<Struct, RunResults>)
        visit("report", v.report, "fit", v.fit, "diagnostics", v.diagnostics);
    else
        static_assert(sizeof(Struct) == 0, "name the fields of this struct");
}

template <class Value>
constexpr bool isWholeNumber = std::is_integral_v<Value> || std::is_enum_v<Value>;
template <class Value>
constexpr bool isPlainValue = std::is_same_v<Value, double> || std::is_same_v<Value, QString>;
template <class Value>
constexpr bool isOptionalValue = requires(Value value)
{
    value.has_value();
};
/// By rank.
template <class Value>
constexpr bool isKeyedValue = requires
{
    typename Value::mapped_type;
};

template <class Value>
QCborValue storedValue(const Value& value)
{
    if constexpr (isWholeNumber<Value>) {
        return qint64(value);
    } else if constexpr (isPlainValue<Value>) {
        return value;
    } else if constexpr (std::is_same_v<Value, QVariant>) {
        return QCborValue::fromVariant(value);
    } else if constexpr (isOptionalValue<Value>) {
        return value ? storedValue(*value) : QCborValue(nullptr);
    } else if constexpr (std::ranges::range<Value>) {
        QCborArray rows;
        for (const auto& row : value) {
            if constexpr (isKeyedValue<Value>)
                rows.append(QCborArray{row.first, storedValue(row.second)});
            else
                rows.append(storedValue(row));
        }
        return rows;
    } else {
        QCborMap fields;
        forEachField(value,
                     [&](QLatin1StringView name, const auto& member) { fields.insert(name, storedValue(member)); });
        return fields;
    }
}

QCborValue ofStoredType(const QCborValue& stored, QCborValue::Type type)
{
    if (stored.type() != type)
        throw Error(u"a cached result is damaged"_s);
    return stored;
}

template <class Value>
void restoreValue(const QCborValue& stored, Value& value)
{
    if constexpr (isWholeNumber<Value>) {
        value = Value(ofStoredType(stored, QCborValue::Integer).toInteger());
    } else if constexpr (std::is_same_v<Value, double>) {
        value = ofStoredType(stored, QCborValue::Double).toDouble();
    } else if constexpr (std::is_same_v<Value, QString>) {
        value = ofStoredType(stored, QCborValue::String).toString();
    } else if constexpr (std::is_same_v<Value, QVariant>) {
        value = stored.toVariant();
    } else if constexpr (isOptionalValue<Value>) {
        if (!stored.isNull())
            restoreValue(stored, value.emplace());
    } else if constexpr (std::ranges::range<Value>) {
        const QCborArray rows = ofStoredType(stored, QCborValue::Array).toArray();
        for (qsizetype n = 0; n < rows.size(); ++n) {
            const QCborValue row = rows.at(n);
            if constexpr (isKeyedValue<Value>)
                restoreValue(row[1], value[int(row[0].toInteger())]);
            else
                restoreValue(row, value.emplace_back());
        }
    } else {
        forEachField(value, [&](QLatin1StringView name, auto& member) { restoreValue(stored[name], member); });
    }
}

} // namespace

template <class Value>
QCborValue toStored(const Value& value)
{
    return storedValue(value);
}

template <class Value>
Value fromStored(const QCborValue& stored)
{
    Value value;
    restoreValue(stored, value);
    return value;
}

template QCborValue toStored(const RunResults&);
template QCborValue toStored(const WhatIfAnswer&);
template QCborValue toStored(const Table&);
template QCborValue toStored(const std::vector<Diagnostic>&);
template RunResults fromStored(const QCborValue&);
template WhatIfAnswer fromStored(const QCborValue&);
template Table fromStored(const QCborValue&);

} // namespace rankline
