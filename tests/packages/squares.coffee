class Table extends Array
  describe: (name = "squares") -> "#{name}: #{(x * x for x in @ when x % 2).join ', '}"
{length} = table = Table.from [1..9]
console.log table.describe(), length if table?
