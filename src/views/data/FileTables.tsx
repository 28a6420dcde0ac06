import { counted } from "../../formats/counts";
import type { ColumnReading, Reading, TableReading } from "../../run/reading";
import { describeColumn, describeTable } from "../../run/reading-words";
import { usePart } from "../../state/context";
import { SelectField } from "../shared/Fields";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";

/** Shows each of the log's columns as a row, since logs are wider than screens. */
function FileTable({ table }: { table: TableReading }) {
  const [wanted, choose] = usePart("page", table.files[0].path, 0);
  const chosen = table.files[wanted] ? wanted : 0;
  const { preview, path } = table.files[chosen];
  const firstRows = preview.map(
    (cells, row): Column<[number, ColumnReading]> => ({
      header: `Row ${row + 1}`,
      cell: ([c, { examples }]) => (
        <span className="data-cell">{cells[c] ?? (chosen === 0 && row === 0 ? examples[0] : "")}</span>
      ),
    }),
  );
  return (
    <div className="card stack">
      <div className="row data-file">
        <h3>{describeTable(table)}</h3>
        {table.files.length > 1 && (
          <SelectField
            label="First rows of"
            value={`${chosen}`}
            options={table.files.map((file, i) => ({
              value: `${i}`,
              label: `${file.path} (${counted(file.rows, "row")})`,
            }))}
            onChange={(file) => choose(Number(file))}
          />
        )}
      </div>
      <Table
        label={`Columns of ${path}`}
        rows={[...table.columns.entries()]}
        rowKey={([c]) => c}
        columns={[
          { header: "Column", cell: ([, { name }]) => <code className="nowrap">{name}</code> },
          {
            header: "Taken for",
            cell: ([, column]) => (
              <span className={column.takenFor.length > 0 ? "data-use taken" : "data-use muted"}>
                {describeColumn(column)}
              </span>
            ),
          },
          ...firstRows,
        ]}
      />
    </div>
  );
}

export function FileTables({ reading: { tables, passedOver, padding } }: { reading: Reading }) {
  const dropped = padding > 0 ? `${counted(padding, "row")} of padding dropped.` : "No row was dropped as padding.";
  return (
    <Section
      title="Files"
      lead={`What each column was taken for. Files with the same columns are read as one table. ${dropped}`}
    >
      {tables.map((table) => (
        <FileTable key={table.files[0].path} table={table} />
      ))}
      {passedOver.length > 0 && (
        <div className="card stack">
          <h3>Passed over</h3>
          <Table
            label="Files that were passed over"
            rows={passedOver}
            rowKey={({ path }) => path}
            columns={[
              { header: "File", cell: ({ path }) => path },
              { header: "Why", cell: ({ reason }) => reason },
            ]}
          />
        </div>
      )}
    </Section>
  );
}
