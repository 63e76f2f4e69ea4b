/* The header that C++ had before its standard, which BillardGL includes. */
#include <fstream>

using namespace std;
