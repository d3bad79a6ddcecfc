#pragma once

#include "views/pages/page.h"

namespace rankline {

class ContentOrAdvice;

/// Who waits for whom and in which call, above the stacks of those calls.
class HangPage : public Page {
    Q_OBJECT

public:
    explicit HangPage(Document& document, QWidget* parent = nullptr);

protected:
    void refill() override;

private:
    ContentOrAdvice* m_body = nullptr;
};

} // namespace rankline
