#include "model/base/text.h"
