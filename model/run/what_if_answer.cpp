#include "model/run/what_if_answer.h"

namespace rankline {

WhatIfAnswer answerWhatIf(const Run& run, const QList<Change>& changes, const CancelToken& cancel)
{
    QCborArray question{u"whatif"_s};
    for (const auto& [kind, glob, factor, ranks] : changes)
        question << int(kind) << glob << factor << formatRanks(ranks);
    if (std::optional<WhatIfAnswer> cached = run.cache().load<WhatIfAnswer>(question))
        return std::move(*cached);
    const JobGraph& job = run.graph(cancel);
    const Prediction prediction = predict(job, changes, cancel);
    WhatIfAnswer answer{predictionTable(job, prediction), predictionSentence(job, prediction),
                        predictionCaveats(job, changes),  prediction.recorded.mean(),
                        prediction.predicted.mean(),      job.steps().areRecorded};
    run.cache().save(answer, question);
    return answer;
}

} // namespace rankline
