/* The header that C++ had before its standard, which BillardGL includes. */
#include <iostream>

using namespace std;
